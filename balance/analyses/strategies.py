"""Whether a change has the same effect on a bot that follows another strategy.

A bot's rule of thumb can gain from a change that hurts a good player, such as a poorer fruit that
nudges it into a better buying order.
"""

from collections.abc import Sequence
from typing import NamedTuple

from balance.estimates.samples import Sample
from balance.estimates.stats import Estimate
from balance.presentation import wording
from balance.running.experiment import Experiment
from balance.running.workers import Order, Workers
from labgames.bots.bot import Bot
from labgames.bots.limits import SKILLS
from labgames.contract.game import Game
from labgames.designs.parameters import Choice


class SecondOpinion(NamedTuple):
    reverses: bool = False
    words: str = ""


def other_strategies(game: Game, bot: Bot) -> dict[str, Bot]:
    """`bot` with the strategy of each other skill or, if they all share one, with the next."""
    if bot.source is not None:
        rivals = [one for one in game.bots.values() if one.source not in (None, bot.source)]
        if game.controls and not game.bots["average"].source:
            rivals.insert(0, game.bots["average"])
        return {f"the {one} bot": one for one in rivals[:2]}
    others = {}
    for name, own, kind in bot.limits.parameters():
        if isinstance(kind, Choice):
            usual = [dict(game.bots.find(skill).limits).get(name, own) for skill in SKILLS]
            following = kind.options[(kind.options.index(own) + 1) % len(kind.options)]
            for option in [one for one in usual if one != own] or [following]:
                others[f"{name}={option}"] = bot.with_limits({name: option})
    return others


def few_runs(game: Game) -> int:
    return max(game.usual_runs // 10, 2)


def second_opinions(
    before: Experiment, after: Experiment, changes: dict[str, Estimate], team: Workers
) -> dict[str, SecondOpinion]:
    """For each metric with a clear change from `before` to `after`, what other strategies find."""
    clear = [name for name, found in changes.items() if direction(found)]
    if not clear or repr(before.bot) != repr(after.bot):
        return {}
    runs = min(before.runs, few_runs(before.game))
    found: dict[str, dict[str, Estimate]] = {name: {} for name in clear}
    for label, bot in other_strategies(before.game, before.bot).items():
        plans = [
            Experiment(one.design, bot, runs, one.seed, one.level, one.cap_ms / 1000)
            for one in (before, after)
        ]
        old, new = team.play_each(Order(one, [*clear, "cut_off"], range(runs)) for one in plans)
        for name in clear:
            earlier, later = (Sample.played(name, columns, before) for columns in (old, new))
            found[name][label] = later.minus(earlier)
    return {
        name: _in_words(direction(changes[name]), others, before.no_runs[name].dtype == bool, runs)
        for name, others in found.items()
        if others
    }


def reversal(
    before: Experiment, after: Experiment, metric: str, change: Estimate, team: Workers
) -> str:
    """The second opinion on one change, if another strategy sees it go the other way."""
    opinion = second_opinions(before, after, {metric: change}, team).get(metric)
    return opinion.words if opinion and opinion.reverses else ""


def direction(change: Estimate) -> int:
    """1 if it is clearly up, −1 if clearly down, and otherwise 0."""
    return int(change.low > 0) - int(change.high < 0)


def _in_words(way: int, others: dict[str, Estimate], is_rate: bool, runs: int) -> SecondOpinion:
    def going(wanted: int) -> Sequence[str]:
        return [label for label, found in others.items() if direction(found) == wanted]

    if against := going(-way):
        change = wording.change(others[against[0]], is_rate)
        return SecondOpinion(
            True,
            f"may be a quirk of this bot's strategy: with {against[0]} the change goes the other "
            f"way, at {change} in {runs:,} runs",
        )
    parts = {"goes the same way with": going(way), "is unclear with": going(0)}
    said = [f"{words} {wording.listed(labels)}" for words, labels in parts.items() if labels]
    return SecondOpinion(False, f"the change {', and '.join(said)}, in {runs:,} runs")
