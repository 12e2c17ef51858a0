"""Python for the browser, its libraries and labgames itself: fetched once, checked and cached."""

import hashlib
import io
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Callable, Mapping
from pathlib import Path

from labgames import folders, notices
from labgames.contract.errors import InputError

PYODIDE = "314.0.8"
CDN = f"https://cdn.jsdelivr.net/npm/pyodide@{PYODIDE}/"
# Each of Pyodide's files, and its name in a site. Some hosts do not know that .mjs is a script.
PYODIDE_FILES = {
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
    "pyodide-lock.json": "pyodide-lock.json",
    "python_stdlib.zip": "python_stdlib.zip",
}

_HERE = Path(__file__).parent
_PYODIDE_SHA256 = "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
_PLATFORM = "--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14"
_UNUSED = "/tests/", "_tests.", "numpy/f2py/", "numpy/testing/", "pydantic/v1/", "pydantic/mypy"
_FOR_A_TERMINAL = "_pyrepl/", "pydoc.py"
_NOTICE = f"""This page runs on Pyodide {PYODIDE}, under the Mozilla Public License 2.0.
Its source and licence: https://github.com/pyodide/pyodide/tree/{PYODIDE}
Pyodide holds Python, copyright 2001 Python Software Foundation, under the PSF License Version 2.
That licence: https://docs.python.org/3.14/license.html
Both are unchanged, but that Python's library is compiled and lacks its terminal programs.
The libraries' licences follow.
"""


def files(cdn: bool) -> dict[str, bytes]:
    """All of a site that is the same for every game, by name. With `cdn`, that lacks Pyodide."""
    if not cdn and not (shutil.which("npm") and shutil.which("node")):
        raise InputError(
            "Sharing needs npm: install Node.js, or use --cdn (cdn=True) to have the page load "
            "Python from the web."
        )
    pins = (_HERE / "libraries.txt").read_bytes(), PYODIDE, _UNUSED, _FOR_A_TERMINAL, cdn
    fetched = _cached(pins, lambda scratch: _fetch(scratch, cdn))
    sources = {
        path.relative_to(folders.PACKAGE.parent).as_posix(): path.read_bytes()
        for path in sorted(folders.PACKAGE.rglob("*.py"))
    }

    def pack(scratch: Path) -> dict[str, bytes]:
        return {"labgames.zip": zipped(sources if cdn else _compiled(sources, fetched))}

    found = {path.name: path.read_bytes() for path in _cached((pins, sources), pack).iterdir()}
    for path in fetched.iterdir():
        found[PYODIDE_FILES.get(path.name, path.name)] = path.read_bytes()
    return found


def zipped(contents: Mapping[str, bytes]) -> bytes:
    """The same contents give the same bytes, so that a browser's cache stays good."""
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in sorted(contents.items()):
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED, compresslevel=9)
    return buffer.getvalue()


def _cached(key: object, make: Callable[[Path], Mapping[str, bytes]]) -> Path:
    """A folder of the files that `make` gives. Its name is a hash of them, so damage is seen."""
    stem = hashlib.sha256(repr(key).encode()).hexdigest()[:16]
    cache = folders.cache() / "web"
    for folder in cache.glob(f"{stem}-*"):
        if folder.name == f"{stem}-{_hash({it.name: it.read_bytes() for it in folder.iterdir()})}":
            return folder
        shutil.rmtree(folder)
    cache.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=cache) as scratch:
        contents = make(Path(scratch))
        write_all(contents, draft := Path(scratch) / "draft")
        folder = cache / f"{stem}-{_hash(contents)}"
        return folder if folder.exists() else draft.rename(folder)


def _hash(contents: Mapping[str, bytes]) -> str:
    return hashlib.sha256(b"".join(contents[name] for name in sorted(contents))).hexdigest()[:16]


def _fetch(scratch: Path, cdn: bool) -> dict[str, bytes]:
    if not notices.quiet():
        notices.say("Fetching Python for the browser. This is done once, and takes a minute.")
    pip = sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"
    _run("pip", *pip, *_PLATFORM, "--require-hashes", "-r", _HERE / "libraries.txt", cwd=scratch)
    contents: dict[str, bytes] = {}
    for wheel in sorted(scratch.glob("*.whl")):
        contents |= _unzipped(wheel)
    licences = [
        f"\n\n==== {name} ====\n\n".encode() + text
        for name, text in contents.items()
        if ".dist-info/licenses/" in name
    ]
    found = {"licences.txt": b"".join([_NOTICE.encode(), *licences])}
    libraries = {
        name: content
        for name, content in contents.items()
        if name.endswith((".py", ".so")) and not any(part in name for part in _UNUSED)
    }
    if cdn:
        return found | {"libraries.zip": zipped(libraries)}
    pyodide = _fetch_pyodide(scratch)
    found |= {name: (pyodide / name).read_bytes() for name in PYODIDE_FILES}
    standard = {
        name: content
        for name, content in _unzipped(pyodide / "python_stdlib.zip").items()
        if not name.startswith(_FOR_A_TERMINAL)
    }
    compiled = {"libraries.zip": libraries, "python_stdlib.zip": standard}
    return found | {name: zipped(_compiled(one, pyodide)) for name, one in compiled.items()}


def _fetch_pyodide(scratch: Path) -> Path:
    _run("npm", shutil.which("npm"), "pack", "--ignore-scripts", f"pyodide@{PYODIDE}", cwd=scratch)
    package = scratch / f"pyodide-{PYODIDE}.tgz"
    if hashlib.sha256(package.read_bytes()).hexdigest() != _PYODIDE_SHA256:
        raise InputError(f"npm gave a pyodide {PYODIDE} with the wrong hash, so it was not used.")
    with tarfile.open(package) as archive:
        members = {name: archive.extractfile(f"package/{name}") for name in PYODIDE_FILES}
        write_all({name: one.read() for name, one in members.items() if one}, scratch / "pyodide")
    return scratch / "pyodide"


def _compiled(contents: Mapping[str, bytes], pyodide: Path) -> dict[str, bytes]:
    """With bytecode in place of each source, which a page would otherwise compile at each start."""
    with tempfile.TemporaryDirectory() as scratch:
        write_all(contents, folder := Path(scratch))
        _run("node", shutil.which("node"), _HERE / "bytecode.mjs", pyodide, folder, cwd=folder)
        names = [f"{name}c" if (folder / f"{name}c").exists() else name for name in contents]
        return {name: (folder / name).read_bytes() for name in names}


def _unzipped(path: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(path) as archive:
        return {one.filename: archive.read(one) for one in archive.infolist() if not one.is_dir()}


def write_all(contents: Mapping[str, bytes], folder: Path) -> None:
    for name, content in contents.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def _run(program: str, *command: object, cwd: Path) -> None:
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, errors="replace")
    if done.returncode:
        said = "\n".join(done.stderr.strip().splitlines()[-8:])
        raise InputError(f"Python for the browser could not be made ready. {program} said:\n{said}")
