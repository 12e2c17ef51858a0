"""An audience that plays like the people in some playtests."""

from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from balance.audiences.mixes import USUAL_LEARNING, USUAL_PATIENCE, Audience, audience, practised
from balance.audiences.travel import travel
from balance.players.playtests import Playtests
from balance.presentation import plot_style, plots, wording
from balance.presentation.findings import Finding
from balance.running.experiment import Experiment
from balance.running.workers import Workers
from labgames.contract.errors import InputError
from labgames.designs.design import Design

Floats = NDArray[np.float64]

FEWEST_PLAYERS, MOST_PLAYERS = 5, 2000
# Skill is the share of the way from novice to expert. Below 0 is worse than novice.
_SKILLS = np.array([-1, -0.5, -0.25, 0, 0.1, 0.2, 0.35, 0.5, 0.75, 1])
_LEARNING = np.array([0, 0.01, 0.02, 0.04, 0.07, 0.1, 0.15, 0.22, 0.3, 0.45])
_MOST_PATIENCE = 40
_FOLDS, _RESAMPLES, _EM_STEPS = 3, 30, 150
_FEW_ATTEMPTS, _FEW_QUITS = 50, 10
_VAGUE = {"skill": 0.3, "learning": 0.12}  # an interval wider than this has told us little


class _Fit(NamedTuple):
    shares: Floats  # of each of _SKILLS
    learning: float


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class AudienceFit(Finding):
    """`audience` is for `journey`, `check` and `tune`. `held_out` tests it on unseen levels."""

    audience: Audience
    held_out: pd.DataFrame


def fit_audience(
    tests: Playtests, design: Design | None, seed: int, workers: int | None
) -> AudienceFit:
    if design is None:
        raise InputError(
            "Say which design was played, as in balance.calibrate(playtests, design=...)."
        )
    count = design.game.count_levels(design.values)
    log = _with_practice(tests._rows, count, seed)
    attempts, wins = (_by_player(log, log[name].to_numpy(), count) for name in ("attempts", "wins"))
    levels = np.flatnonzero(attempts.any(axis=0))
    size = max(design.game.usual_runs // 20, 150)
    with Workers(workers, None) as team:
        likelihoods = _likelihoods(log, _pass_rates(design, size, seed, team))
        # Players first seen on a later level are a biased sample, so prefer those who began.
        beginners = attempts[:, levels[0]] > 0
        if beginners.sum() >= max(FEWEST_PLAYERS, len(attempts) // 10):
            likelihoods = likelihoods[:, beginners]
        patience, quits = _patience(attempts, wins)
        as_audience = partial(_as_audience, design, patience)

        def foretold(players: Audience) -> Floats:
            made = travel(design, players, 2 * size, seed, team).attempts
            rates = made.groupby("level")["won"].mean()
            return rates.reindex(range(1, count + 1), fill_value=0).to_numpy()

        actual, rows = wins.sum(0) / np.maximum(attempts.sum(0), 1), []
        stock = foretold(audience()) if len(levels) > 1 else actual
        for fold in range(min(_FOLDS, len(levels)) if len(levels) > 1 else 0):
            seen = np.setdiff1d(levels, unseen := levels[fold::_FOLDS])
            fitted = foretold(as_audience(_best(likelihoods[:, :, seen].sum(2))))
            rows += [
                (at + 1, actual[at], fitted[at], stock[at], actual[seen].mean()) for at in unseen
            ]
    held_out = pd.DataFrame(rows, columns=["level", "actual", "fitted", "stock", "constant"])
    whole = likelihoods.sum(2)
    best, luck = _best(whole), np.random.default_rng(seed)
    resampled = [
        _best(whole[:, luck.integers(whole.shape[1], size=whole.shape[1])])
        for _ in range(_RESAMPLES)
    ]
    data = _summary(best, resampled, patience, quits)
    if not data.loc["learning", "pinned_down"]:
        best = _best(whole, learning=float(np.mean(USUAL_LEARNING)))
    open_ones = list(data.index[~data["pinned_down"]])
    verdict, text = _errors_in_words(held_out)
    if open_ones:
        text += f" The data leave {wording.listed(open_ones)} open."
        if open_ones != ["skill"]:
            text += " For learning or patience, the usual value then stands in."
    text += " Anyone whose log stops on a lost level is taken to have quit."
    table = pd.DataFrame(
        {
            "": name,
            "fitted": f"{row.estimate:.2g} ({row.low:.2g} to {row.high:.2g})",
            "is": meaning + "; left open" * (not row.pinned_down),
        }
        for (name, row), meaning in zip(data.iterrows(), _MEANINGS, strict=True)
    )
    return AudienceFit(
        f"An audience fitted to {wording.counted(whole.shape[1], 'player')}{verdict}",
        text,
        table,
        f"95% intervals, by resampling players; {2 * size:,} simulated each time; seed {seed}.",
        data,
        _draw=partial(_draw, held_out.sort_values("level")) if rows else None,
        audience=as_audience(best),
        held_out=held_out.sort_values("level", ignore_index=True),
    )


_MEANINGS = (
    "the mean at the start, where novice is 0, expert 1, and the least -1",
    "the share of the gap to expert that an attempt closes",
    "the mean number of losses on one level at which a player quits",
)


def _with_practice(rows: pd.DataFrame, levels: int, seed: int) -> pd.DataFrame:
    """The rows of some players on the design's levels, with the attempts made before each."""
    rows = rows[rows["level"].isin(range(1, levels + 1))]
    if len(players := rows["player"].unique()) < FEWEST_PLAYERS:
        raise InputError(
            f"Too few players: {len(players)} played a level from 1 to {levels}, as the design "
            f"numbers them, and a fit needs {FEWEST_PLAYERS}."
        )
    rows = rows[
        rows["player"].isin(np.random.default_rng(seed).permutation(players)[:MOST_PLAYERS])
    ]
    rows = rows.assign(level=list(rows["level"]), player=pd.factorize(rows["player"])[0])
    firsts = rows.groupby("player")["level"].agg(["first", "min"])
    if (firsts["first"] > firsts["min"]).mean() > 0.05:  # the rows are not in the order of play
        rows = rows.sort_values("level", kind="stable")
    own = rows.groupby("player")
    unlogged = own["level"].transform("min") - 1  # each earlier level took an attempt at least
    return rows.assign(practice=unlogged + own["attempts"].cumsum() - (rows["attempts"] + 1) / 2)


def _by_player(log: pd.DataFrame, values: Any, levels: int) -> Floats:
    """Summed, with a row for each player and a column for each level."""
    sums = np.zeros((log["player"].max() + 1, levels, *values.shape[1:]))
    np.add.at(sums, (log["player"].to_numpy(), log["level"].to_numpy() - 1), values)
    return sums


def _pass_rates(design: Design, size: int, seed: int, team: Workers) -> Floats:
    """For each level and each of _SKILLS: within a campaign or, if few get there, alone."""
    game, levels = design.game, range(1, design.game.count_levels(design.values) + 1)
    rates = np.empty((len(levels), len(_SKILLS)))
    for column, skill in enumerate(_SKILLS):
        bot = practised(game, game.bots["novice"], skill)
        made = travel(design, audience(bot, learning=0, patience=5), size, seed, team).attempts
        seated = game.bots.against(bot, ["", *["average"] * (game.seats - 1)], design)
        for level in levels:
            won = made.loc[made["level"] == level, "won"].to_numpy()
            if len(won) < _FEW_ATTEMPTS:
                won = team.play(Experiment(design, seated, size, seed, level, None), ["won"])["won"]
            rates[level - 1, column] = won.mean()
    return rates


def _likelihoods(log: pd.DataFrame, rates: Floats) -> Floats:
    """In logs. Axes: learning, player, level and starting skill."""
    wins, attempts, practice = (log[[name]].to_numpy() for name in ("wins", "attempts", "practice"))
    on_level = [(log["level"] == level).to_numpy() for level in range(1, len(rates) + 1)]
    found = []
    for learning in _LEARNING:
        skills = 1 - (1 - _SKILLS) * (1 - learning) ** practice
        chances = np.empty_like(skills)
        for own, own_rates in zip(on_level, rates, strict=True):
            chances[own] = np.interp(skills[own], _SKILLS, own_rates)
        chances = chances.clip(0.01, 0.99)  # no one attempt may rule a skill out
        logs = wins * np.log(chances) + (attempts - wins) * np.log1p(-chances)
        found.append(_by_player(log, logs, len(rates)))
    return np.array(found)


def _best(likelihoods: Floats, learning: float | None = None) -> _Fit:
    """By expectation and maximisation, for each rate of learning at once."""
    tops = likelihoods.max(2, keepdims=True)
    chances = np.exp(likelihoods - tops)
    shares = np.full((len(_LEARNING), len(_SKILLS), 1), 1 / len(_SKILLS))
    for _ in range(_EM_STEPS):
        totals = chances @ shares
        shares *= chances.transpose(0, 2, 1) @ (1 / totals) / chances.shape[1]
    fits = (np.log(chances @ shares) + tops).sum((1, 2))
    index = fits.argmax() if learning is None else np.abs(_LEARNING - learning).argmin()
    return _Fit(shares[index, :, 0], float(_LEARNING[index]))


def _patience(attempts: Floats, wins: Floats) -> tuple[tuple[int, int], Floats]:
    """The likeliest spread, and the losses at which players quit. The rest had patience left."""
    losses, last = attempts - wins, attempts.shape[1] - 1 - (attempts[:, ::-1] > 0).argmax(1)
    has_quit = wins[np.arange(len(last)), last] == 0
    worst = losses.max(1).clip(max=_MOST_PATIENCE)
    if has_quit.sum() < _FEW_QUITS:
        return USUAL_PATIENCE, worst[has_quit]

    def fit(spread: tuple[int, int]) -> float:
        least, most = spread
        inside = np.where(
            has_quit,
            (least <= worst) & (worst <= most),
            (most - np.maximum(worst, least - 1)).clip(0),
        )
        return float(np.log(0.001 + inside / (most - least + 1)).sum())

    spreads = [
        (least, most) for most in range(1, _MOST_PATIENCE + 1) for least in range(1, most + 1)
    ]
    return max(spreads, key=fit), worst[has_quit]


def _as_audience(design: Design, patience: tuple[int, int], fit: _Fit) -> Audience:
    game, mix = design.game, dict[str, float]()
    for skill, share in zip(_SKILLS, fit.shares.round(2), strict=True):
        label = "expert" if skill == 1 else repr(practised(game, game.bots["novice"], skill))
        mix[label] = mix.get(label, 0) + float(share)
    return audience(mix, learning=fit.learning, patience=patience)


def _summary(
    best: _Fit, resampled: list[_Fit], patience: tuple[int, int], quits: Floats
) -> pd.DataFrame:
    rows: dict[str, Any] = {}
    places = np.arange(len(_LEARNING))
    fitted = np.array([(fit.shares @ _SKILLS, fit.learning) for fit in (best, *resampled)]).T
    for (name, vague), (middle, *others) in zip(_VAGUE.items(), fitted, strict=True):
        low, high = np.quantile(others, [0.025, 0.975])
        if name == "learning":  # it is known no better than its grid
            low, high = np.interp(
                np.interp([low, high], _LEARNING, places) + np.array([-0.5, 0.5]), places, _LEARNING
            )
        rows[name] = middle, min(low, middle), max(high, middle), high - low < vague
    middle = float(np.mean(patience))
    margin = 2 * quits.std() / len(quits) ** 0.5 if len(quits) >= _FEW_QUITS else middle - 1
    rows["patience"] = middle, middle - margin, middle + margin, len(quits) >= _FEW_QUITS
    return pd.DataFrame.from_dict(rows, "index", columns=["estimate", "low", "high", "pinned_down"])


def _errors_in_words(held_out: pd.DataFrame) -> tuple[str, str]:
    if held_out.empty:
        return "", "With one level, none is left to test the fit on."
    fitted, stock, constant = (
        100 * (held_out[one] - held_out["actual"]).abs().mean()
        for one in ("fitted", "stock", "constant")
    )
    verdict = f" is {fitted:.0f} points off on unseen levels"
    text = (
        f"On levels that it was not shown, it foretold wins per attempt with a mean error of "
        f"{fitted:.1f} points. The stock audience's is {stock:.1f}, and a constant guess's "
        f"{constant:.1f}."
    )
    if fitted >= constant:
        verdict += ", no better than a guess"
        text += " So the bots find other things hard than these players do."
    return verdict, text


def _draw(held_out: pd.DataFrame, ax: plot_style.Axes) -> None:
    from matplotlib.ticker import MaxNLocator

    levels = held_out["level"]
    ax.plot(levels, held_out["actual"], "o", color=plot_style.INK, label="players", zorder=3)
    ax.plot(levels, held_out["fitted"], ".-", color="#0072B2", label="fitted without\nthat level")
    ax.plot(levels, held_out["stock"], ".:", color=plot_style.GREY, label="stock audience")
    ax.set(xlabel="level", ylabel="wins per attempt (%)", ylim=(-0.02, 1.04))
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    plots.in_percent(ax.yaxis)
