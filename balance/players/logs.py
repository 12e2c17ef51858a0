"""Reading a playtest's log, as any engine wrote it, into counts of attempts and wins."""

import io
import os
import re
import zipfile
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from labgames import folders
from labgames.contract.errors import InputError, unknown
from labgames.designs.text_files import decoded
from labgames.words import counted

MAX_BYTES, MAX_WORKBOOK_BYTES = 500_000_000, 100_000_000

# Accepted headings, in lower case without spaces or punctuation. The first string's take priority.
_HEADINGS = {
    "player": (
        "player playerid user userid uid tester testerid",
        "playername username name account accountid device deviceid",
    ),
    "level": (
        "level levelid levelnumber levelnum levelno lvl stage stageid",
        "levelname levelindex round mission",
    ),
    "won": (
        "won win wins numwins success successes numsuccess numsuccesses passed iswin didwin",
        "result outcome status pass cleared clears completed completes complete victory",
    ),
    "attempts": ("attempts numattempts nattempts attemptcount tries numtries", "plays numplays"),
    "seconds": ("seconds secs durationseconds durations durationsec", "duration playtime"),
}
_YES = "yes y true t won win w pass passed success complete completed clear cleared victory"
_NO = "no n false f lost lose loss l fail failed failure died death quit abandoned timeout defeat"
_OUTCOMES = dict.fromkeys(_YES.split(), 1.0) | dict.fromkeys(_NO.split(), 0.0)


class Log(NamedTuple):
    """`rows` has player, level, attempts, wins and seconds. Its level is an ordered category."""

    rows: pd.DataFrame
    odd: Counter[str]  # how many rows were left out, by the reason
    odd_rows: pd.DataFrame  # those rows as they were given, with why
    notes: list[str]
    names_players: bool


def read_log(source: Any, levels: int | None = None, **named: str | None) -> Log:
    """`levels` is how many the design has, if that is known. `named` has headings by role."""
    table = source if isinstance(source, pd.DataFrame) else _read_file(source)
    if table.index.names[0] is not None:
        table = table.reset_index()
    columns = {role: _column(table, role, named.get(role)) for role in _HEADINGS}
    for role, what in ("level", "the level"), ("won", "whether it was won, or how many were"):
        if columns[role] is None:
            headings = ", ".join(map(str, table.columns[:30]))
            raise InputError(
                f"No column seems to hold {what}. Name it with {role}=. There are: {headings}."
            )
    given = {role: table.iloc[:, at] for role, at in columns.items() if at is not None}
    rows = pd.DataFrame(
        {"level": _levels(given["level"]), "wins": _each_value(given["won"], _outcome)}
    )
    rows["attempts"] = _each_value(given["attempts"], _number) if "attempts" in given else 1.0
    rows["seconds"] = _each_value(given["seconds"], _number) if "seconds" in given else np.nan
    has_bad_time = rows["seconds"] < 0
    rows["seconds"] = rows["seconds"].mask(has_bad_time)
    is_known = rows["level"].isin(range(1, (levels or 0) + 1))
    rows["player"] = _players(given["player"]) if "player" in given else np.arange(len(rows))
    counts = rows[["wins", "attempts"]]
    is_whole = ((counts % 1 == 0) & (counts >= 0)).all(axis=1)
    faults = {
        "no level": rows["level"].isna(),
        "a level that the design lacks": ~is_known & bool(is_known.any()),
        "no player": rows["player"] < 0,
        "a result or a count that cannot be read": ~is_whole,
        "more wins than attempts": rows["wins"] > rows["attempts"],
        "no attempts": rows["attempts"] == 0,
    }
    odd, kept = Counter[str](), ~table.isna().all(axis=1).to_numpy()
    left_out = []
    for reason, has_it in faults.items():
        left_out.append(table[kept & has_it.to_numpy()].assign(left_out_for=reason))
        odd[reason] = len(left_out[-1])
        kept &= ~has_it.to_numpy()
    if "attempts" not in given and odd["more wins than attempts"] > 0.05 * len(rows):
        raise InputError(
            f"{given['won'].name} holds counts of wins. Name the attempts too, with attempts=."
        )
    if odd.total() > kept.sum() or not kept.any():
        reason = f", most for {odd.most_common(1)[0][0]}" * bool(odd.total())
        used = ", ".join(f"{role}={one.name!r}" for role, one in given.items())
        raise InputError(
            f"Only {kept.sum():,} of {len(rows):,} rows can be used{reason}. The columns were "
            f"read as {used}."
        )
    bad_times, seen = int(has_bad_time[kept].sum()), rows["level"].cat.categories
    notes = {
        "With no column of players, each row counts as one, so intervals may be too narrow.": (
            "player" not in given
        ),
        f"Ignored {counted(bad_times, 'time')} below zero.": bad_times,
        "If the log counts its levels from 0, add 1 to each.": (
            levels and 0 in seen and levels not in seen
        ),
    }
    rows = rows[kept].astype({"wins": int, "attempts": int})
    return Log(
        rows.assign(level=rows["level"].cat.remove_unused_categories()),
        +odd,
        pd.concat(left_out),
        [words for words, applies in notes.items() if applies],
        "player" in given,
    )


def _read_file(source: object) -> pd.DataFrame:
    if not isinstance(source, str | os.PathLike):
        raise InputError(
            f"Give a CSV or xlsx file, a DataFrame, or a folder of plays, not {source!r:.40}."
        )
    path = folders.expanded(source)
    is_workbook = path.suffix.lower() in {".xlsx", ".xlsm"}
    try:
        if path.stat().st_size > (most := MAX_WORKBOOK_BYTES if is_workbook else MAX_BYTES):
            raise InputError(f"it has over {most:,} bytes. Give part of it, or a DataFrame")
        return (
            pd.read_excel(path, dtype=object, engine="openpyxl") if is_workbook else _read_csv(path)
        )
    except OSError as error:
        raise InputError(f"{path}: cannot read it: {error.strerror}.") from None
    except (ValueError, KeyError, zipfile.BadZipFile) as error:
        raise InputError(f"{path}: cannot read it: {str(error).strip().rstrip('.')}.") from None


def _read_csv(path: Path) -> pd.DataFrame:
    text = re.sub(r"\A\s*(sep=.\s*)?", "", decoded(path.read_bytes()), count=1)
    delimiter = max(",;\t|", key=re.split("[\r\n]", text[:100_000])[0].count)
    return pd.read_csv(
        io.StringIO(text, None),
        sep=delimiter,
        dtype=str,
        index_col=False,
        skipinitialspace=True,
        keep_default_na=False,
        na_values=[""],
    )


def _column(table: pd.DataFrame, role: str, named: str | None) -> int | None:
    """Its place in the table."""
    plain = [re.sub(r"[\W_]", "", str(heading).lower()) for heading in table.columns]
    wanted = _HEADINGS[role] if named is None else (re.sub(r"[\W_]", "", str(named).lower()),)
    if named in list(table.columns):
        return list(table.columns).index(named)
    for words in wanted:
        if len(found := [at for at, heading in enumerate(plain) if heading in words.split()]) > 1:
            both = " or ".join(repr(table.columns[at]) for at in found)
            raise InputError(f"{role}: it could be the column {both}. Name one with {role}=.")
        if found:
            return found[0]
    if named is not None:
        raise InputError(f"{role}: {unknown('column', named, map(str, table.columns))}")
    return None


def _each_value(column: pd.Series, read: Callable[[str], Any]) -> Any:
    """A million rows have few different values, and each is read once."""
    codes, values = pd.factorize(column)
    return np.array([*(read(str(value).strip()) for value in values), np.nan])[codes]


def _number(text: str) -> float:
    thousands = re.fullmatch(r"\d{1,3}(,\d{3})+(\.\d+)?", text)
    try:
        return float(text.replace(",", "" if thousands else "."))
    except ValueError:
        return np.nan


def _outcome(text: str) -> float:
    return _OUTCOMES[text.lower()] if text.lower() in _OUTCOMES else _number(text)


def _players(column: pd.Series) -> Any:
    codes, values = pd.factorize(column)
    return np.append(
        pd.factorize(pd.Series(values, dtype=str).str.strip().replace("", None))[0], -1
    )[codes]


def _levels(column: pd.Series) -> pd.Categorical:
    """As numbers, if each has one, like "Level 3". Otherwise as text, with 2 before 10."""
    codes, values = pd.factorize(column)
    texts = [re.sub(r"\.0+$", "", str(value).strip()) for value in values]
    found = [re.fullmatch(r"(?i)(?:level|lvl?|stage|l)?[\s_#-]*(\d+)", text) for text in texts]
    # A few stray words among numbers are odd rows.
    numbered = np.isin(codes, [at for at, one in enumerate(found) if one])
    labels: list[Any] = [text or None for text in texts]
    if numbered.sum() >= 0.98 * (codes >= 0).sum():
        labels = [one and int(one[1]) for one in found]
    order = sorted(
        {one for one in labels if one is not None},
        key=lambda one: re.sub(r"\d+", lambda digits: digits[0].zfill(12), str(one)),
    )
    places = {label: at for at, label in enumerate(order)}
    return pd.Categorical.from_codes(
        np.array([*(places.get(one, -1) for one in labels), -1])[codes],
        pd.Index(order),
        ordered=True,
    )
