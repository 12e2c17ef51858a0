"""One sentence for many levels, such as "average wins levels 1 to 12 from 90% down to 60%"."""

import re

from labgames.designs.targets import NUMBER, UNIT, number

_LEVELS = re.compile(
    r"\b(?:levels (?P<first>\d+) ?(?:to|-|–) ?(?P<last>\d+)|(?:every|each) level)\b", re.IGNORECASE
)
_CURVE = re.compile(
    rf"(?P<subject>.*?)(?: is)?(?: falling| rising)? from (?P<start>{NUMBER}) ?(?:{UNIT})?"
    rf" (?:down |up )?to (?P<end>{NUMBER}) ?(?P<unit>{UNIT})?"
    rf"(?:,? with a breather of (?P<breather>{NUMBER}) ?(?:{UNIT}|points)?"
    r" every (?P<tooth>\d+) levels)?"
    r"(?P<slack>,? ?(?:give or take|±|\+/?-).*?)?\.?",
    re.IGNORECASE,
)


def for_each_level(sentence: str, levels: int) -> list[str]:
    """A sentence for each level that it names. Raises a ValueError that says what is wrong."""
    text = " ".join(sentence.split())
    if not (span := _LEVELS.search(text)):
        return [sentence]
    first, last = (int(span["first"]), int(span["last"])) if span["first"] else (1, levels)
    if not 1 <= first <= last <= levels:
        raise ValueError(f"the levels go from 1 to {levels}. Put the lower one first.")
    before, after, numbers = text[: span.start()], text[span.end() :], range(first, last + 1)
    if not (curve := _CURVE.fullmatch(after)):
        return [f"{before}level {level}{after}" for level in numbers]
    unit = curve["unit"] or ""
    return [
        f"{before}level {level}{curve['subject']} about {round(value, 1 if unit else 4):g}"
        f"{' ' * (unit not in {'%', ''})}{unit}{curve['slack'] or ''}"
        for level, value in zip(numbers, _values(curve, len(numbers)), strict=True)
    ]


def _values(curve: re.Match[str], count: int) -> list[float]:
    """Even steps from the start to the end. Each breather is a step back toward the start."""
    start, end = number(curve["start"]), number(curve["end"])
    tooth = int(curve["tooth"] or count)
    if count < 2 or tooth < 2:
        raise ValueError("a curve takes at least 2 levels, and so does the gap between breathers.")
    breather = number(curve["breather"] or "0") * (1 if start >= end else -1)
    breathers = (count - 1) // tooth
    step = (end - start - breather * breathers) / (count - 1 - breathers)
    return [start + (at - at // tooth) * step + at // tooth * breather for at in range(count)]
