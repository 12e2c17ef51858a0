"""How money is written."""

from labgames.games.farm.records import DOLLAR


def dollars(money: float, up: bool = False) -> str:
    """Wallets round down and prices round `up`, so equal figures always mean that you can pay."""
    unit = DOLLAR // 100 if money < 1000 * DOLLAR else DOLLAR
    shown = (-(-int(money) // unit) if up else int(money) // unit) * unit
    whole, cents = divmod(shown * 100 // DOLLAR, 100)
    return f"${whole:,}.{cents:02}" if cents else f"${whole:,}"
