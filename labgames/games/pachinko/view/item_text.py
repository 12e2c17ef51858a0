"""What the shop's items are called, and what each does in a given design."""

from labgames.games.pachinko.design import Pachinko

NAMES = (
    *("Health", "Run Speed", "Catch Width", "Fruit Value"),
    *("Speed Boost", "One Hit Armor", "Rush Mode", "Basket"),
)


def effects(design: Pachinko) -> tuple[tuple[str, str], ...]:
    """Two short lines for each item."""
    upgrades, power_ups = design.upgrades, design.power_ups
    boost, rush = power_ups.speed_boost, power_ups.rush
    return (
        (f"+{upgrades.health.gain} health", "in every round"),
        (f"Run {upgrades.run_speed.gain:.0%} faster", "in every round"),
        (f"Catch {upgrades.catch_width.gain:.0%} wider", "in every round"),
        (f"+{upgrades.fruit_value.gain:.0%} score and coins", "in every round"),
        (f"Run {boost.gain:.0%} faster", f"for {boost.seconds:g} s"),
        ("Stops any one hit", f"within {power_ups.armor.seconds:g} s"),
        (f"{rush.gain:.0%} more fruit", f"for {rush.seconds:g} s"),
        ("Stops one rock from", "above, at any time"),
    )
