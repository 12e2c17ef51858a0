"""Arithmetic on colours written as "#rrggbb"."""


def rgb(colour: str) -> tuple[int, ...]:
    return tuple(bytes.fromhex(colour[1:7]))


def mix(first: str, second: str, share: float) -> str:
    """`first`, moved toward `second` by `share`."""
    pairs = zip(rgb(first), rgb(second), strict=True)
    return "#" + bytes(round(one + (other - one) * share) for one, other in pairs).hex()


def faded(colour: str, alpha: float) -> str:
    return f"{colour[:7]}{round(min(max(alpha, 0), 1) * 255):02x}"


def is_dark(colour: str) -> bool:
    red, green, blue = rgb(colour)
    return 0.299 * red + 0.587 * green + 0.114 * blue < 140
