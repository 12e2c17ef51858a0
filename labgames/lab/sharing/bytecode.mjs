// node bytecode.mjs PYODIDE FOLDER: compiles each .py in FOLDER by the page's own Python.
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [pyodide, folder] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(pyodide, "pyodide.mjs")));
const python = await loadPyodide();
python.mountNodeFS("/sources", folder);
python.runPython(`
import compileall, py_compile
undated = py_compile.PycInvalidationMode.UNCHECKED_HASH
compileall.compile_dir("/sources", legacy=True, quiet=2, stripdir="/sources", invalidation_mode=undated)
`);
