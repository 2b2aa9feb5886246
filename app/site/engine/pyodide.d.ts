// `make site` copies Pyodide's loader here, as pyodide.js.

export function loadPyodide(options: object): Promise<any>;
