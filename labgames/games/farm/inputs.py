"""An input of Let's Farm as one integer."""

from labgames.contract.rules import rule

MAX_GAP_MS, MAX_LEAD_MS, MAX_COUNT = 2**20 - 1, 2**16 - 1, 2**19 - 1


@rule
def encode(move: int, fruit: int, count: int, gap_ms: int) -> int:
    return move + (fruit << 4) + (min(gap_ms, MAX_GAP_MS) << 8) + (min(count, MAX_COUNT) << 44)


@rule
def led_in(action: int, lead_ms: int) -> int:
    """A run of clicks that begins only after `lead_ms`."""
    return action + (min(lead_ms, MAX_LEAD_MS) << 28)


@rule
def decode(action: int) -> tuple[int, int, int, int, int]:
    """The move, the fruit, the count, the gap and the lead."""
    gap_ms, lead_ms = (action >> 8) & MAX_GAP_MS, (action >> 28) & MAX_LEAD_MS
    return action & 15, (action >> 4) & 15, action >> 44, gap_ms, lead_ms


@rule
def press(move: int, fruit: int) -> int:
    """One click: on a fruit, its Lock, one of its upgrades, or its place in a pattern."""
    return encode(move + 0, fruit, 1, 0)  # adding makes a number of an enum
