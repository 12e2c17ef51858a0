"""What the best plan buys, in what order, and what each purchase gives back."""

from functools import lru_cache, partial

import pandas as pd
from matplotlib.axes import Axes

from balance.presentation.findings import Finding
from balance.presentation.wording import counted
from balance.studies.farm import charts
from balance.studies.farm.model import KINDS
from balance.studies.farm.optimiser import Finish, fastest_finish
from labgames.bots.bot import Bot
from labgames.contract.errors import InputError
from labgames.designs.design import Design
from labgames.games.farm.bots import FarmerLimits
from labgames.words import clock

_PRICE, _ADDED = "price ($)", "income added ($ a second)"
_PAYBACK, _OWNED = "time to pay for itself (s)", "number owned"
_FIRST_FEW = 6
_NOTHING = Finding("The best plan buys no upgrade that adds to the income")

# A plan takes seconds to find, and a study, a check and a search all ask for the same ones.
best_plan = lru_cache(maxsize=64)(fastest_finish)


def click_rate(bot: Bot) -> float:
    if not isinstance(bot.limits, FarmerLimits):
        raise InputError(f"bot: {bot.name} has no buying strategy. Try average.")
    return bot.limits.taps_per_second


def upgrades(design: Design) -> dict[str, tuple[str, str]]:
    """The fruit and kind of each upgrade that the design has, by its name."""
    fruits = design.values.fruits.items()
    return {
        f"{name} {kind.title()}": (name, kind)
        for name, one in fruits
        for kind in KINDS
        if getattr(one, kind)
    }


def left_out(best: Finish) -> list[str]:
    return [name for name in upgrades(best.design) if name not in set(purchases(best)["upgrade"])]


def dollars(amount: float) -> str:
    return f"${amount:,.0f}" if amount >= 100 or amount == round(amount) else f"${amount:,.2f}"


def purchases(best: Finish) -> pd.DataFrame:
    plan = best.plan
    columns = {_PRICE: plan["paid"], _ADDED: plan["income"].diff(), _OWNED: plan["number"]}
    columns |= {charts.TIME: plan["seconds"] / 60, _PAYBACK: plan["paid"] / plan["income"].diff()}
    names = [
        f"{fruit} {kind.title()}" for fruit, kind in zip(plan["fruit"], plan["step"], strict=True)
    ]
    return plan.assign(upgrade=names, **columns)[plan["step"].isin(KINDS)]


def production(best: Finish) -> Finding:
    if (data := _earners(best)).empty:
        return _NOTHING
    totals = data.groupby("upgrade")[[_PRICE, _ADDED]].sum()
    cost = totals[_PRICE] / totals[_ADDED]
    title = (
        f"Income comes cheapest from the {cost.idxmin()}, at {dollars(cost.min())} for each $1 a "
        "second"
    )
    text = (
        "That is over the whole plan. Each point is a purchase, with what it adds at that "
        "moment. An Arrow and a Hand can multiply each other, so a line may rise although its "
        "gain is fixed."
    )
    return _chart(best, title, text, data, _PRICE, _ADDED, "xy")


def payback(best: Finish) -> Finding:
    if (data := _earners(best)).empty:
        return _NOTHING
    slowest = data.iloc[int(data[_PAYBACK].argmax())]
    title = f"Half of the purchases pay for themselves within {data[_PAYBACK].median():,.0f} s"
    text = (
        f"The slowest is {slowest['upgrade']} number {slowest['number']}, at "
        f"{slowest[_PAYBACK]:,.0f} s."
    )
    return _chart(best, title, text, data, charts.TIME, _PAYBACK)


def buying_order(best: Finish) -> Finding:
    if (data := purchases(best)).empty:
        return Finding("The best plan buys no upgrade")
    is_lock, fruits, rows = best.plan["step"] == "lock", list(best.design.values.fruits), []
    for number, lock in enumerate((locks := best.plan[is_lock]).to_dict("records"), 1):
        names = data.loc[is_lock.cumsum()[data.index] == number, "upgrade"].tolist()
        order = ", ".join(names[:_FIRST_FEW]) + ", …" * (len(names) > _FIRST_FEW)
        rows.append((lock["fruit"], clock(round(lock["seconds"])), len(names), order or "nothing"))

    def draw(ax: Axes) -> None:
        charts.by_upgrade(data, charts.TIME, _OWNED, fruits, "", ax)
        charts.mark_locks(
            dict(zip(locks["fruit"][1:], locks["seconds"][1:] / 60, strict=True)), fruits, ax
        )
        ax.set(xlim=(0, best.seconds / 60))
        ax.locator_params(axis="y", integer=True)

    title = (
        f"The best plan buys {counted(len(data), 'upgrade')}, and wins at "
        f"{clock(round(best.seconds))}"
    )
    table = pd.DataFrame(rows, columns=["section", "opens at", "purchases", "in this order"])
    return Finding(title, "", table, _source(best), data, _draw=draw)


def _earners(best: Finish) -> pd.DataFrame:
    """The purchases that add income at once. The others only prepare for a later one."""
    return (data := purchases(best))[data[_ADDED] > 0]


def _chart(
    best: Finish, title: str, text: str, data: pd.DataFrame, x: str, y: str, log: str = ""
) -> Finding:
    draw = partial(charts.by_upgrade, data, x, y, list(best.design.values.fruits), log)
    return Finding(title, text, source=_source(best), data=data, _draw=draw)


def _source(best: Finish) -> str:
    return (
        f"From the best plan found at {best.clicks_per_second:g} clicks a second. Nothing is "
        "sampled."
    )
