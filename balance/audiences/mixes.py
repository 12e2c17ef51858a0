"""Who plays: their bots, how quickly they improve, and how soon they give up."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from labgames.bots.bot import Bot
from labgames.bots.finding import AnyBot
from labgames.bots.limits import Limits
from labgames.contract.errors import InputError
from labgames.contract.game import Game
from labgames.designs.parameters import Chance, Count, Number

MAX_BOTS, MAX_PATIENCE = 50, 100

# Our own guesses, fitted to nobody.
USUAL_MIX = {"novice": 0.4, "average": 0.45, "expert": 0.15}
USUAL_LEARNING, USUAL_PATIENCE = (0.02, 0.12), (3, 8)


@dataclass(frozen=True, repr=False)
class Audience:
    bots: tuple[Any, ...]
    shares: tuple[float, ...]
    learning: tuple[float, float]  # the least and the most, with players spread evenly between
    patience: tuple[int, int]

    def __repr__(self) -> str:
        mix = ", ".join(
            f"{share:.3g} {getattr(bot, '__name__', bot)}"
            for bot, share in zip(self.bots, self.shares, strict=True)
        )
        return f"<Audience: {mix}; {self._assumptions()}>"

    def _assumptions(self) -> str:
        learning = " to ".join(dict.fromkeys(f"{end:.3g}" for end in self.learning))
        patience = " to ".join(dict.fromkeys(map(str, self.patience)))
        return f"learning {learning}, patience {patience}"


def audience(
    bots: Mapping[Any, float] | AnyBot | None = None,
    *,
    learning: float | Sequence[float] = USUAL_LEARNING,
    patience: int | Sequence[int] = USUAL_PATIENCE,
) -> Audience:
    """A mix of `bots`, each with its share, for `journey`, `check` and `tune`.

    With each attempt, a player closes the share `learning` of the gap to an expert's limits. They
    quit at their `patience`th loss on one level. Either may be a spread: (least, most).
    """
    bots = USUAL_MIX if bots is None else bots
    if isinstance(bots, list | tuple):
        bots = dict.fromkeys(bots, 1)
    mix = bots if isinstance(bots, Mapping) else {bots: 1}
    weights = {bot: Number("Share", 0, 1e12).check(f"the share of {bot}", mix[bot]) for bot in mix}
    weights = {bot: weight for bot, weight in weights.items() if weight}
    if not 1 <= len(weights) <= MAX_BOTS:
        raise InputError(f'audience: give 1 to {MAX_BOTS} bots a share, as in {{"novice": 0.4}}.')
    return Audience(
        tuple(weights),
        tuple(weight / sum(weights.values()) for weight in weights.values()),
        _spread("learning", learning, Chance("Learning")),
        _spread("patience", patience, Count("Patience", 1, MAX_PATIENCE)),
    )


def as_audience(given: object) -> Audience:
    """From None, what `audience` takes, or the result of `calibrate`."""
    given = getattr(given, "audience", given)
    return given if isinstance(given, Audience) else audience(given)  # type: ignore[arg-type]


def practised(game: Game, bot: Bot, share: float) -> Bot:
    """With that share of the gap to expert closed. A share below 0 widens it."""
    expert = game.bots["expert"]
    best, changes = dict(expert.limits), {}
    thinks_alike = bot.decide is expert.decide and bot.name != "random"
    for name, own, kind in bot.limits.parameters() if share else ():
        goal = best.get(name, own)
        if name in Limits.model_fields:  # practice never worsens a limit that beats expert's
            goal = (max if name == "taps_per_second" else min)(goal, own)
        elif not thinks_alike:
            continue
        if isinstance(kind, Number):
            is_ratio = own > 0 and goal > 0
            value = own * (goal / own) ** share if is_ratio else own + (goal - own) * share
            value = min(max(value, kind.low), kind.high)
            changes[name] = round(value) if isinstance(kind, Count) else float(f"{value:.3g}")
        elif share >= 0.5:
            changes[name] = goal
    changes = {name: value for name, value in changes.items() if value != dict(bot.limits)[name]}
    return bot.with_limits(changes) if changes else bot


def _spread(name: str, given: Any, kind: Number) -> Any:
    ends = list(given) if isinstance(given, list | tuple) else [given, given]
    if len(ends) != 2:
        raise InputError(f"{name}: give one number, or the least and the most, as in (3, 8).")
    return tuple(sorted(kind.check(name, end) for end in ends))
