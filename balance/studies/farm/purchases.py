"""What the best plan buys, in what order, and what each purchase gives back."""

from functools import cached_property

import pandas as pd
from matplotlib.axes import Axes

from balance.estimates.stats import estimate
from balance.presentation import wording
from balance.presentation.findings import Finding
from balance.studies.farm import charts
from balance.studies.farm.model import KINDS
from balance.studies.farm.study import Study, clock, dollars, left_out, upgrade_name, upgrades

_PRICE, _ADDED = "price ($)", "income added ($ a second)"
_PAYBACK, _OWNED = "time to pay for itself (s)", "number owned"
_FIRST_FEW = 6
_NOTHING = "The best plan buys no upgrade that adds to the income"


class PurchaseStudy(Study):
    def production(self) -> Finding:
        """The price of each purchase in the best plan, against the income that it adds."""
        data = self._earners
        if data.empty:
            return Finding(_NOTHING)
        totals = data.groupby("upgrade")[[_PRICE, _ADDED]].sum()
        cost = totals[_PRICE] / totals[_ADDED]
        return Finding(
            f"Over the whole plan, income comes cheapest from the {cost.idxmin()}, "
            f"at {dollars(cost.min())} for each $1 a second",
            "That is all that it costs over all that it adds. Each point is a purchase, with what "
            "it adds at that moment. An Arrow and a Hand can "
            "multiply each other, so a line may rise although the upgrade's gain is fixed.",
            source=self._plan_source(),
            data=data,
            _draw=lambda ax: charts.by_upgrade(data, _PRICE, _ADDED, self._fruits, ax, "xy"),
        )

    def payback(self) -> Finding:
        """How long each purchase in the best plan takes to pay for itself."""
        data = self._earners
        if data.empty:
            return Finding(_NOTHING)
        slowest = data.iloc[int(data[_PAYBACK].argmax())]
        return Finding(
            f"Half of the purchases pay for themselves within {data[_PAYBACK].median():,.0f} s",
            f"The slowest is {slowest['upgrade']} number {slowest['number']}, at "
            f"{slowest[_PAYBACK]:,.0f} s. Payback is the price over the income added at once.",
            source=self._plan_source(),
            data=data,
            _draw=lambda ax: charts.by_upgrade(data, charts.TIME, _PAYBACK, self._fruits, ax),
        )

    def buying_order(self) -> Finding:
        """The best plan, section by section."""
        best, data = self._best(), self._purchases
        if data.empty:
            return Finding("The best plan buys no upgrade")
        locks = best.plan[best.plan["step"] == "lock"]
        stage = (best.plan["step"] == "lock").cumsum()
        rows = []
        for number, lock in enumerate(locks.to_dict("records"), 1):
            names = data.loc[stage[data.index] == number, "upgrade"].tolist()
            order = ", ".join(names[:_FIRST_FEW]) + (", …" if len(names) > _FIRST_FEW else "")
            rows.append((lock["fruit"], clock(lock["seconds"]), len(names), order or "nothing"))
        opened = dict(zip(locks["fruit"][1:], locks["seconds"][1:] / 60, strict=True))

        def draw(ax: Axes) -> None:
            charts.by_upgrade(data, charts.TIME, _OWNED, self._fruits, ax)
            charts.mark_locks(opened, self._fruits, ax)
            ax.set(xlim=(0, best.seconds / 60), ylim=(0, None))
            ax.locator_params(axis="y", integer=True)

        return Finding(
            f"The best plan buys {wording.counted(len(data), 'upgrade')}, the last at "
            f"{clock(data['seconds'].max())}, and wins at {clock(best.seconds)}",
            table=pd.DataFrame(rows, columns=["section", "opens at", "purchases", "in this order"]),
            source=self._plan_source(),
            data=data,
            _draw=draw,
        )

    def never_worth_buying(self) -> Finding:
        """The upgrades that the best plan leaves alone, and how many of the others it takes."""
        offered, runs = upgrades(self.design), self._play()
        if not offered:
            return Finding("This design has no upgrades")
        counts, rows = self._purchases["upgrade"].value_counts(), []
        for fruit, kind in offered:
            name, bought = upgrade_name(fruit, kind), runs[f"{kind}s_{fruit}"].to_numpy()
            rows.append((name, counts.get(name, 0), wording.amount(estimate(bought))))
        unused = left_out(self._best())
        title = "Every upgrade is worth buying: each is in the best plan"
        if unused:
            title = f"The best plan never buys the {wording.listed(unused)}"
        return Finding(
            title,
            "Lower the price or raise the gain of any that it leaves out." if unused else "",
            pd.DataFrame(rows, columns=["upgrade", "the best plan buys", f"{self._who} buys"]),
            self._source(),
        )

    @cached_property
    def _purchases(self) -> pd.DataFrame:
        plan = self._best().plan
        steps = plan.assign(
            upgrade=list(map(upgrade_name, plan["fruit"], plan["step"])),
            **{_PRICE: plan["paid"], _ADDED: plan["income"].diff(), _OWNED: plan["number"]},
            **{charts.TIME: plan["seconds"] / 60},
        )
        return steps[steps["step"].isin(KINDS)]

    @property
    def _earners(self) -> pd.DataFrame:
        """The purchases that add income at once. The others only prepare for a later one."""
        earners = self._purchases[self._purchases[_ADDED] > 0]
        return earners.assign(**{_PAYBACK: earners[_PRICE] / earners[_ADDED]})
