"""`make installs`: install labgames outside the checkout, and use it there."""

import os
import stat
import tempfile
from pathlib import Path
from typing import Annotated, Literal

import typer

from tests.browser import site
from tests.browser.lab import chromium, configure
from tests.install import routes, visits
from tests.install.routes import AWKWARD, program, run

EDITED = "data/pastry/balanced.toml"


def main(
    route: Annotated[Literal["wheel", "git", "conda"], typer.Argument()] = "wheel",
    all_notebooks: Annotated[bool, typer.Option(help="Not just the first one.")] = False,
):
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        environment = getattr(routes, route)(scratch)
        print(f"ok  installed by {route}")
        before = _make_read_only(environment)
        _use(environment, scratch, "*" if all_notebooks else "00_*")
        assert _listing(environment) == before, "something was written into the install"
        print("ok  nothing was written into the install")


def _use(environment, scratch, notebooks):
    folder, settings = scratch / AWKWARD / "mon labo", _settings(scratch / AWKWARD)
    lab = [program(environment, "labgames"), "lab", folder]
    configure(Path(settings["JUPYTER_CONFIG_DIR"]))
    front_ends = {"JupyterLab": lab}
    if voila := program(environment, "voila"):
        notebook = program(environment, "jupyter-notebook")
        front_ends["Notebook 7"] = [notebook, "--allow-root", "--ip=127.0.0.1", folder]
        front_ends["Voila"] = [voila, "--Voila.ip=127.0.0.1", folder]
    for front_end, command in front_ends.items():
        settings["LABGAMES_HOME"] = str(scratch / AWKWARD / front_end)  # with no save to resume
        server = visits.serving([*command, "--no-browser"], scratch, settings, scratch / "log")
        with server as address, chromium() as browser:
            for game in visits.GAMES:
                visits.play(browser, front_end, address, game, settings)
                print(f"ok  {game} plays in {front_end}")
    for notebook in sorted(folder.glob(f"notebooks/{notebooks}.ipynb")):
        execute = [program(environment, "jupyter-execute"), "--timeout=900"]
        run(*execute, notebook, env=settings, cwd=scratch)
        print(f"ok  {notebook.name} runs")
    edited = (folder / EDITED).read_text(encoding="utf-8").replace("\nlives = 5", "\nlives = 7")
    (folder / EDITED).write_text(edited, encoding="utf-8")
    with visits.serving([*lab, "--no-browser"], scratch, settings, scratch / "log"):
        check = ["check", "pastry", "--target", "lives is at least 7"]
        run(program(environment, "balance"), *check, env=settings, cwd=folder)
    print("ok  an edited design is kept, and used")
    run(program(environment, "labgames"), "share", "farm", env=settings, cwd=folder)
    with site.serving(folder) as address, chromium() as browser:
        visitor = site.Visitor(browser.new_page()).open(f"{address}site/")
        visitor.focus()
        visitor.choose()
        assert not visitor.errors, visitor.errors
    print("ok  a shared page plays")


def _settings(home):
    """With nothing of this user's Jupyter, scores or cache."""
    folders = ["LABGAMES_HOME", "LABGAMES_CACHE", "IPYTHONDIR"]
    folders += [f"JUPYTER_{kind}_DIR" for kind in ("CONFIG", "DATA", "RUNTIME")]
    kept = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    return kept | {name: str(home / name.lower()) for name in folders} | {"LABGAMES_QUIET": "1"}


def _make_read_only(environment):
    for path in environment.rglob("*"):
        if not path.is_symlink():
            path.chmod(path.stat().st_mode & ~(stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH))
    return _listing(environment)


def _listing(environment):
    """Permissions do not stop root, so the files are compared too. Python's own cache may fail."""
    paths = (path for path in environment.rglob("*") if path.is_file() and path.suffix != ".pyc")
    return {path: path.stat().st_mtime_ns for path in paths}


app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
app.command()(main)
if __name__ == "__main__":
    app()
