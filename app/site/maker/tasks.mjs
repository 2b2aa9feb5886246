// The steps of `make site` that need a package from npm: node tasks.mjs TOOLS TASK, with JSON in and text out.

import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { text } from "node:stream/consumers";
import { pathToFileURL } from "node:url";

const [tools, task] = process.argv.slice(2);
const tool = (name) => import(pathToFileURL(createRequire(`${tools}/`).resolve(name)));

const TASKS = {
  /** Run rehearsal.py within Pyodide. `folders` go on its path, under /mnt and the names given. */
  async rehearse({ folders, modules }) {
    const { loadPyodide } = await import(pathToFileURL(`${tools}/node_modules/pyodide/pyodide.mjs`));
    const python = await loadPyodide({ env: { PYTHONDONTWRITEBYTECODE: "1" } });
    for (const [name, folder] of Object.entries(folders)) {
      python.mountNodeFS(`/mnt/${name}`, folder);
      python.pyimport("sys").path.append(`/mnt/${name}`);
    }
    python.runPython(readFileSync(new URL("rehearsal.py", import.meta.url), "utf-8"));
    return python.globals.get("rehearse")(python.toPy(modules));
  },

  /** A TypeScript type for each definition of a JSON Schema. */
  async types(schema) {
    const { compile } = await tool("json-schema-to-typescript");
    const options = { bannerComment: "", additionalProperties: false, unreachableDefinitions: true, maxItems: -1 };
    return compile(schema, schema.title, options);
  },

  async paint({ svg, pictures }) {
    const { Resvg } = await tool("@resvg/resvg-js");
    for (const [path, width] of Object.entries(pictures)) {
      const options = { fitTo: { mode: "width", value: width }, font: { loadSystemFonts: false } };
      writeFileSync(path, new Resvg(svg, options).render().asPng());
    }
    return "";
  },
};

try {
  process.stdout.write(await TASKS[task](JSON.parse(await text(process.stdin))));
} catch (error) {
  console.error(error.message); // Node.js would quote the line at fault, and Pyodide is one line of a megabyte.
  process.exitCode = 1;
}
