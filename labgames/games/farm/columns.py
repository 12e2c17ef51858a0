"""What a run of Let's Farm reports. docs/farm.md explains each column."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from labgames.contract.game import Columns
from labgames.games.farm.design import Economy
from labgames.games.farm.records import DOLLAR


def columns(farms: NDArray[Any], design: Economy, level: int | None) -> Columns:
    def when(happened: NDArray[Any], ms: NDArray[Any]) -> NDArray[Any]:
        return np.where(happened, ms / 1000, np.nan)

    own: Columns = {
        "wallet": farms["wallet"] / DOLLAR,
        "lifetime": farms["lifetime"] / DOLLAR,
        "hand_income": farms["income"] * (1000 / DOLLAR),
        "clicks": farms["clicks"],
        "purchases": farms["purchases"].astype(np.int32),
        "first_purchase": when(farms["purchases"] > 0, farms["first_purchase_ms"]),
        "longest_wait": farms["longest_wait_ms"] / 1000,
        "final_run": (farms["ms"] - farms["last_purchase_ms"]) / 1000,
        "from_bonuses": farms["from_bonuses"] / DOLLAR,
    }
    opened = [
        np.where(farms["unlocked"] > index, farms["sections"]["opened_ms"][:, index], farms["ms"])
        for index in range(len(design.fruits))
    ]
    for index, (name, left) in enumerate(
        zip(design.fruits, [*opened[1:], farms["ms"]], strict=True)
    ):
        section = farms["sections"][:, index]
        own[f"opened_{name}"] = when(farms["unlocked"] > index, opened[index])
        own[f"earned_before_{name}"] = np.where(
            farms["unlocked"] > index, section["earned_before"] / DOLLAR, np.nan
        )
        own[f"seconds_in_{name}"] = (left - opened[index]) / 1000
        own[f"arrows_{name}"] = section["arrow"]["owned"].astype(np.int32)
        own[f"hands_{name}"] = section["hand"]["owned"].astype(np.int32)
        own[f"from_clicks_{name}"] = section["from_clicks"] / DOLLAR
        since_counted = (farms["ms"] - section["counted_ms"]).astype(float) * section["income"]
        own[f"from_hands_{name}"] = (section["from_hands"] + since_counted) / DOLLAR
    for index, name in enumerate(design.trophies):
        own[f"trophy_{name}"] = when(farms["trophies"] > index, farms["trophy_ms"][:, index])
    for index in range(len(design.bonuses)):
        own[f"bonus_{index + 1}_at"] = when(
            farms["chances_used"] > index, farms["bonus_ms"][:, index]
        )
        own[f"bonus_{index + 1}_won"] = farms["bonus_won"][:, index] > 0
    return own
