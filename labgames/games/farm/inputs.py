"""An input of Let's Farm as one integer."""

from labgames.core.compiling import rule

MAX_GAP_MS, MAX_COUNT = 2**24 - 1, 2**30 - 1


@rule
def encode(move: int, fruit: int, count: int, gap_ms: int) -> int:
    return move + (fruit << 4) + (min(gap_ms, MAX_GAP_MS) << 8) + (min(count, MAX_COUNT) << 32)


@rule
def decode(action: int) -> tuple[int, int, int, int]:
    """The move, the fruit, the count and the gap."""
    return action & 15, (action >> 4) & 15, (action >> 32) & MAX_COUNT, (action >> 8) & MAX_GAP_MS
