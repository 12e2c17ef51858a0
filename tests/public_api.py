"""The public API as lines of text. `python -m tests.public_api` prints them."""

import dataclasses
import enum
import importlib
import inspect
import re

import typer

import balance.cli
import labgames.lab.cli
from balance.analyses.general.study import Study
from balance.analyses.sensitivity.sensitivity import Sensitivity
from balance.play_styles.choices import Choices
from balance.play_styles.exploits import Exploits
from balance.play_styles.matchups import Matchups
from balance.players.audience_fit import AudienceFit
from balance.players.calibration import Calibration
from balance.players.journeys import Journey
from balance.players.learning import Learning
from balance.players.playtests import Playtests
from balance.presentation.findings import Finding
from balance.reporting.results import Report
from balance.studies.pastry.counting import LevelCount
from balance.targets.checking import Check
from balance.tuning.answers import Tuning
from labgames import kit
from labgames.catalog import find_game
from labgames.stage.pen import Pen
from labgames.storage.plays import Play

GAMES = ("farm", "pachinko", "pastry", "tailoring")
MODULES = (
    "labgames",
    "labgames.kit",
    *(f"labgames.games.{game}" for game in GAMES),
    "labgames.games.tailoring.geometry",
    "balance",
    *(f"balance.studies.{game}" for game in GAMES),
)
# What the functions give back. Users never name these classes, but they do use their members.
RESULTS = (Finding, Check, Tuning, Calibration, Sensitivity, LevelCount, Play, Pen)
RESULTS += (Report, Study, Learning, Matchups, Choices, Exploits, Journey, Playtests, AudienceFit)
# Where the manual describes only some members, these are the public ones.
DESCRIBED = {
    labgames.Design: "id knobs replace save targets",
    Pen: "at blob circle ellipse line polygon rect text",
    Play: "data design fault inputs save",
} | {getattr(kit, name): "" for name in kit.__all__ if inspect.isclass(getattr(kit, name))}


def lines():
    for name in MODULES:
        module = importlib.import_module(name)
        for member in module.__all__:
            yield from _described(f"{name}.{member}", getattr(module, member))
    for result in RESULTS:
        yield from _members(result.__name__, result)
    yield from _commands("balance", balance.cli.app)
    yield from _commands("labgames", labgames.lab.cli.app)
    for game in GAMES:
        yield from _game(game)


def _described(name, thing):
    if isinstance(thing, enum.EnumType):
        yield from (f"{name}.{member.name} = {member.value}" for member in thing)
    elif inspect.isclass(thing):
        made_by_users = name.endswith("Study") or (
            name.startswith("labgames.kit") and not issubclass(thing, kit.Record | kit.Schema)
        )
        yield name + (_signature(thing) if made_by_users else "")
        yield from _members(name, thing)
    else:
        yield name + (_signature(thing) if callable(thing) else "")


def _members(name, kind):
    fields = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()
    names = {*(field.name for field in fields), *dir(kind)} - set(dir(ValueError))
    for member in sorted(DESCRIBED[kind].split() if kind in DESCRIBED else names):
        if not member.startswith("_"):
            found = getattr(kind, member, None)
            yield f"{name}.{member}" + (_signature(found) if inspect.isfunction(found) else "")


def _signature(function):
    """Names, order and defaults. Annotations may change freely."""
    parameters = inspect.signature(getattr(function, "py_func", function)).parameters.values()
    bare = [one.replace(annotation=one.empty) for one in parameters if one.name != "self"]
    return str(inspect.Signature(bare))


def _commands(program, app):
    for name, command in typer.main.get_command(app).commands.items():
        arguments = [one.name.upper() for one in command.params if one.opts == [one.name]]
        yield " ".join(["$", program, name, *arguments])
        flags = [flag for one in command.params for flag in (*one.opts, *one.secondary_opts)]
        yield from (f"$ {program} {name} {flag}" for flag in flags if flag.startswith("-"))


def _game(name):
    game, design = find_game(name), labgames.load(name)
    parameters = {re.sub(r"\.\d+\.", ".N.", parameter) for parameter in design.kinds}
    yield from (f"{name} parameter {parameter}" for parameter in sorted(parameters))
    yield from (f"{name} column {column}" for column in balance.simulate(design, runs=1))
    yield from (f"{name} sight {field}" for field in game.rules.sight.dtype.names)
    for bot in game.bots.values():
        yield f"{name} bot {bot.name}"
    limits = {limit for bot in game.bots.values() for limit, _ in bot.limits}
    yield from (f"{name} limit {limit}" for limit in sorted(limits))


if __name__ == "__main__":
    print(*lines(), sep="\n")
