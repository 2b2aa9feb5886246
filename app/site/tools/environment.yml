# The programs that `make site` needs. Emscripten and Python must be those that built the Pyodide of package.json:
# it loads no kernel from another compiler, and no bytecode from another Python.
channels: [conda-forge, nodefaults]
dependencies: [emscripten=4.0.9, python=3.13.2, nodejs>=22, pip]
