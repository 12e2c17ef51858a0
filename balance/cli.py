"""The `balance` command."""

import os
import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import pandas as pd
import typer

import balance
import labgames
from balance.presentation.saving import save_text
from balance.reporting.results import PAGE_SUFFIXES
from labgames.bots.finding import AnyBot
from labgames.class_games.files import function_beside
from labgames.contract.errors import InputError
from labgames.designs.files import design_files
from labgames.designs.parameters import Switch
from labgames.designs.sheets.sheet_cells import as_csv_cell

app = typer.Typer(add_completion=False, no_args_is_help=True)

GameName = Annotated[
    str,
    typer.Argument(
        metavar="GAME", help=f"{', '.join(labgames.list_games())}, or your own .py file."
    ),
]
Source = Annotated[str, typer.Option(metavar="NAME_OR_PATH", help="A preset, or a design file.")]
Settings = Annotated[
    list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help="Change a parameter.")
]
BotName = Annotated[str, typer.Option(help='Such as expert, or "average(taps_per_second=3)".')]
Level = Annotated[int | None, typer.Option(help="One level alone, and not the campaign.")]
Seed = Annotated[int, typer.Option(help="The same seed gives the same runs.")]
Metric = Annotated[list[str] | None, typer.Option(help="Keep this column. It may be repeated.")]
Target = Annotated[
    list[str] | None, typer.Option(help="In place of the design's own. It may be repeated.")
]
MostRuns = Annotated[int | None, typer.Option(help="The most for one estimate.")]
Out = Annotated[Path | None, typer.Option(dir_okay=False, help="By default, standard output.")]


@app.callback()
def main() -> None:
    """Ask simulated players about a design."""


@app.command()
def simulate(
    game: GameName,
    design: Source = "balanced",
    settings: Settings = None,
    bot: BotName = "average",
    level: Level = None,
    runs: Annotated[int, typer.Option(help="How many to play.")] = 10_000,
    seed: Seed = 1,
    metric: Metric = None,
    out: Out = None,
) -> None:
    """Write CSV with one row for each run."""
    with _reporting(out):
        chosen = _design(game, design, settings)
        played = balance.simulate(
            chosen, bot=_bot(chosen, bot), level=level, runs=runs, seed=seed, metric=metric
        )
        _write(played, out)


@app.command()
def sweep(
    game: GameName,
    grid: Annotated[
        list[str], typer.Argument(metavar="NAME=A,B,C...", help="A parameter, bot, or bot.LIMIT.")
    ],
    design: Source = "balanced",
    settings: Settings = None,
    bot: BotName = "average",
    level: Level = None,
    runs: Annotated[int, typer.Option(help="How many to play at each point.")] = 2_000,
    seed: Seed = 1,
    metric: Metric = None,
    out: Out = None,
) -> None:
    """Write CSV with an estimate and its interval for each combination of values."""
    with _reporting(out):
        chosen = _design(game, design, settings)
        lists = {
            name: [_typed(chosen, name, value.strip()) for value in values.split(",")]
            for name, values in _pairs(grid).items()
        }
        table = balance.sweep(
            chosen, lists, bot=_bot(chosen, bot), level=level, runs=runs, seed=seed, metric=metric
        )
        _write(table, out)


@app.command()
def check(
    game: GameName,
    design: Source = "balanced",
    settings: Settings = None,
    target: Target = None,
    bot: BotName = "average",
    runs: MostRuns = None,
    seed: Seed = 1,
) -> None:
    """Print each target as met, missed or undecided. The status is 0 only if all are met."""
    with _reporting(None):
        chosen = _design(game, design, settings)
        result = balance.check(chosen, target, bot=_bot(chosen, bot), runs=runs, seed=seed)
        typer.echo(repr(result))
    raise typer.Exit(0 if result.passed else 1)


@app.command()
def tune(
    game: GameName,
    design: Source = "balanced",
    settings: Settings = None,
    knob: Annotated[
        list[str] | None, typer.Option(help='Such as "lives from 2 to 9". It may be repeated.')
    ] = None,
    target: Target = None,
    bot: BotName = "average",
    afresh: Annotated[
        bool, typer.Option("--afresh", help="First put each knob back to its as_written value.")
    ] = False,
    trials: Annotated[int | None, typer.Option(help="Designs to try in each part.")] = None,
    runs: MostRuns = None,
    seed: Seed = 1,
    out: Annotated[Path | None, typer.Option(dir_okay=False, help="Save the answer here.")] = None,
) -> None:
    """Find the smallest change that meets the targets. The status is 0 only if there is one."""
    with _reporting(out, design_files.SUFFIXES):
        start = _design(game, design, settings)
        if knob:  # so that a saved answer names them
            start = start.replace({"knobs": knob})
        result = balance.tune(
            start,
            targets=target,
            bot=_bot(start, bot),
            afresh=afresh,
            trials=trials,
            runs=runs,
            seed=seed,
        )
        typer.echo(repr(result))
        if result.design and out:
            typer.echo(f"Saved as {result.design.save(out)}.")
    raise typer.Exit(0 if result.design else 1)


@app.command()
def report(
    game: GameName,
    design: Source = "balanced",
    settings: Settings = None,
    before: Annotated[
        str | None,
        typer.Option(metavar="NAME_OR_PATH", help="Say what has changed since this design."),
    ] = None,
    seconds: Annotated[
        float, typer.Option(help="The time budget, beyond compiling and learning.")
    ] = 60,
    runs: MostRuns = None,
    seed: Seed = 1,
    out: Annotated[Path | None, typer.Option(dir_okay=False, help="By default, GAME.html.")] = None,
) -> None:
    """Write one web page that says what is wrong with a design, and what to change."""
    with _reporting(out, PAGE_SUFFIXES):
        chosen = _design(game, design, settings)
        first, second = (_design(game, before, None), chosen) if before else (chosen, None)
        found = balance.report(first, second, seconds=seconds, runs=runs, seed=seed)
        typer.echo(repr(found))
        typer.echo(f"Saved as {found.save(out or f'{chosen.game.name}.html')}.")


@contextmanager
def _reporting(out: Path | None, suffixes: Sequence[str] = (".csv",)) -> Iterator[None]:
    """Bad input is a message and status 2, and no failure has the status 1 of a missed target.

    A place that cannot be written is found before work.
    """
    try:
        if out and not out.resolve().parent.is_dir():
            raise InputError(f"--out: there is no folder {out.parent}.")
        if out and out.suffix.lower() not in suffixes:
            raise InputError(
                f"--out: give a name that ends in {' or '.join(suffixes)}, not {out.name}."
            )
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: typer.echo(message, err=True)
            yield
    except InputError as error:
        typer.echo(error, err=True)
        raise typer.Exit(2) from None
    except BrokenPipeError:  # as after `| head`
        # Python flushes the stream once more as it exits, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise typer.Exit(141) from None  # what a shell reports for any program that ends this way
    except EOFError as error:  # Typer would take it for an unanswered prompt, with status 1
        raise RuntimeError("a file ended too soon") from error
    except OSError as error:
        typer.echo(f"{error.filename or 'Cannot write the result'}: {error.strerror}.", err=True)
        raise typer.Exit(2) from None
    except KeyboardInterrupt as stop:
        typer.echo(" ".join(["Interrupted.", *getattr(stop, "__notes__", [])]), err=True)
        raise typer.Exit(130) from None


def _design(game: str, source: str, settings: list[str] | None) -> labgames.Design:
    if game.lower().endswith(design_files.SUFFIXES):
        raise InputError(f"{game}: name the game first, and give this file after --design.")
    design = labgames.load(game, source)
    changes = {name: _typed(design, name, value) for name, value in _pairs(settings or []).items()}
    return design.replace(changes) if changes else design


def _bot(design: labgames.Design, label: str) -> AnyBot:
    """Any function in a game's own file can be named, as well as the game's bots."""
    name, bracket, limits = label.partition("(")
    function = function_beside(design.game, name)
    if function is None or name in design.game.bots:
        return label
    return f"{design.game.bots.find(function)}{bracket}{limits}"


def _pairs(words: list[str]) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for word in words:
        name, equals, value = (part.strip() for part in word.partition("="))
        if not (name and equals and value):
            raise InputError(f"{word!r} is not NAME=VALUE. Leave no space around the =.")
        if name in pairs:
            raise InputError(f"{name} is given twice.")
        pairs[name] = value
    return pairs


def _typed(design: labgames.Design, name: str, text: str) -> Any:
    """Every other kind of parameter reads its own text."""
    if isinstance(design.kinds.get(name), Switch) or name.startswith("bot."):
        return {"true": True, "false": False}.get(text.lower(), text)
    return text


def _write(table: pd.DataFrame, out: Path | None) -> None:
    texts = table.select_dtypes(exclude=["number", "bool"]).columns
    safe = table.assign(**{name: table[name].map(as_csv_cell) for name in texts})
    content = safe.rename(columns=as_csv_cell).to_csv(index=False, lineterminator="\n")
    if out is None:
        typer.echo(content.encode(), nl=False)  # as bytes, so that it is UTF-8 on every system
    else:
        save_text(out, content)
