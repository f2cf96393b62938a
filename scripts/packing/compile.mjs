// Rewrites each zip that is named, with bytecode in place of its Python source.

import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
const compileZip = pyodide.runPython(`
import py_compile, zipfile
from pathlib import Path

def compile_zip():
    with zipfile.ZipFile("/in.zip") as sources, zipfile.ZipFile("/out.zip", "w") as compiled:
        for name in sources.namelist():
            content = sources.read(name)
            if name.endswith(".py"):
                Path("/module.py").write_bytes(content)
                py_compile.compile(
                    "/module.py", "/module.pyc", name, doraise=True,
                    # The libraries' docstrings are megabytes that nothing reads.
                    optimize=0 if name.startswith("upay3food") else 2,
                    invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
                )
                name, content = name + "c", Path("/module.pyc").read_bytes()
            compiled.writestr(name, content)

compile_zip
`);

for (const path of process.argv.slice(2)) {
  pyodide.FS.writeFile("/in.zip", readFileSync(path));
  compileZip();
  writeFileSync(path, pyodide.FS.readFile("/out.zip"));
}
