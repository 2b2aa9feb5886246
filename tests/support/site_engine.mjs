// calcula.mjs behind the lines of `calcula engine`, so that one client can ask both: node site_engine.mjs SITE

import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const { createEngine } = await import(pathToFileURL(`${process.argv[2]}/calcula.mjs`));
const engine = await createEngine({ seconds: Infinity });
for await (const line of createInterface({ input: process.stdin })) {
  engine.query(JSON.parse(line)).then((reply) => console.log(JSON.stringify(reply)));
}
