"""The ways to install labgames. Each makes a clean environment in `scratch`, and returns it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
AWKWARD = "Zoé's jeux à régler"


def run(*command, **options):
    subprocess.run([str(word) for word in command], check=True, **options)


def program(environment, name):
    places = [environment / "bin", environment / "Scripts", environment]
    return shutil.which(name, path=os.pathsep.join(map(str, places)))


def wheel(scratch):
    """With Notebook 7 and Voila beside it."""
    source = _copy_of_the_checkout(scratch)
    run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "-w", scratch, source)
    shutil.rmtree(source)
    pins = ["--constraint", CHECKOUT / "constraints.txt"]
    return _with_pip(scratch, *scratch.glob("labgames-*.whl"), "notebook", "voila", *pins)


def git(scratch):
    """The last commit, with the newest versions that it allows."""
    return _with_pip(scratch, f"git+{CHECKOUT.as_uri()}")


def conda(scratch):
    tool = next(filter(None, map(shutil.which, ["micromamba", "mamba", "conda"])), None)
    if tool is None:
        sys.exit("The conda route needs micromamba, mamba or conda on PATH.")
    environment = scratch / "environment"  # conda itself does not support a space here
    options = ["--yes", "--quiet", "--prefix", environment, "--file", "environment.yml"]
    run(tool, "env", "create", *options, cwd=_copy_of_the_checkout(scratch))
    return environment


def _with_pip(scratch, *requirements):
    environment = scratch / AWKWARD / "environment"
    run(sys.executable, "-m", "venv", environment)
    run(program(environment, "python"), "-m", "pip", "install", "--quiet", *requirements)
    return environment


def _copy_of_the_checkout(scratch):
    litter = shutil.ignore_patterns(".*", "build", "*.egg-info", "__pycache__")
    return Path(shutil.copytree(CHECKOUT, scratch / "source", ignore=litter))
