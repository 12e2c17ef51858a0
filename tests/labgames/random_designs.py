"""Hypothesis strategies for valid designs, over the whole range of every parameter."""

import math
from contextlib import suppress

from hypothesis import reject
from hypothesis import strategies as st

from labgames import InputError
from labgames.catalog import find_game
from labgames.designs.design import Design
from labgames.designs.parameters import Choice, Count, Number, Parameter, Switch
from labgames.games.farm import design as farm
from labgames.games.pachinko import design as pachinko
from labgames.games.pachinko import layout
from labgames.games.pastry import design as pastry
from labgames.games.tailoring import design as tailoring


def values(kind):
    if isinstance(kind, Switch):
        return st.booleans()
    if isinstance(kind, Choice):
        return st.sampled_from(kind.options)
    assert isinstance(kind, Number)
    span = kind.high - kind.low
    # The ends, anywhere between, and every order of magnitude above the least.
    shares = st.sampled_from([0, 1]) | st.integers(0, 1000).map(lambda step: step / 1000)
    shares |= st.integers(0, 1000).map(lambda step: (span + 1) ** (-step / 1000))
    numbers = shares.map(lambda share: min(kind.low + share * span, kind.high))
    return numbers.map(round) if isinstance(kind, Count) else numbers


def tables(schema, **own):
    """Each field is drawn from its declared range, unless `own` has a strategy for it."""
    for name, field in schema.model_fields.items():
        if name not in own:
            kinds = [note for note in field.metadata if isinstance(note, Parameter)]
            own[name] = values(kinds[0]) if kinds else tables(field.annotation)
    return st.fixed_dictionaries(own)


def some(entries, most, least=1):
    sizes = st.sampled_from([least, 2, 3, most]) | st.integers(least, most)
    return sizes.flatmap(lambda size: st.lists(entries, min_size=size, max_size=size))


def numbered(entries):
    return {str(number): entry for number, entry in enumerate(entries, 1)}


def with_odds_summing_to_one(entries):
    total = math.fsum(entry["odds"] for entry in entries.values())
    for entry in entries.values():
        entry["odds"] = entry["odds"] / total if total else 1 / len(entries)
    return entries


def named_shares(schema, names):
    entries = st.dictionaries(st.sampled_from(names), tables(schema), min_size=1)
    return entries.map(with_odds_summing_to_one)


@st.composite
def pastry_designs(draw):
    foods = some(tables(pastry.Food), pastry.MAX_FOODS).map(numbered).map(with_odds_summing_to_one)
    levels = some(tables(pastry.Level, foods=foods), pastry.MAX_LEVELS).map(numbered)
    table = draw(tables(pastry.Pastry, levels=levels))
    for level in table["levels"].values():
        if not any(food["goal"] for food in level["foods"].values()):
            level["foods"]["1"]["goal"] = 1
    return Design(find_game("pastry"), table, "random")


@st.composite
def farm_designs(draw):
    def rising(schema, most):
        drawn = some(tables(schema), most, least=0)
        return drawn.map(lambda entries: sorted(entries, key=lambda entry: entry["amount"]))

    fruit = tables(
        farm.Fruit, arrow=tables(farm.Arrow) | st.none(), hand=tables(farm.Hand) | st.none()
    )
    table = draw(
        tables(
            farm.Economy,
            fruits=some(fruit, farm.MAX_FRUITS).map(numbered),
            trophies=rising(farm.Trophy, farm.MAX_TROPHIES).map(numbered),
            bonuses=rising(farm.Bonus, farm.MAX_BONUSES),
        )
    )
    table["fruits"]["1"]["unlock_cost"] = 0
    return Design(find_game("farm"), table, "random")


def _pegs(dice, physics):
    """From none to as many as fit, each too far from the others and the walls to trap a ball."""
    gap = 2 * physics["ball_radius"] + layout.CLEARANCE + physics["peg_radius"]
    rows, pegs = [["."] * layout.COLUMNS for _ in range(dice.randint(1, layout.MAX_ROWS))], []
    for _ in range(dice.choice([0, 10, 400])):
        row, column = dice.randrange(len(rows)), dice.randrange(layout.COLUMNS)
        peg = column * layout.COLUMN_WIDTH, row * layout.ROW_HEIGHT
        from_wall = min(peg[0], layout.WIDTH - peg[0])
        clear = all(math.dist(peg, other) > gap + physics["peg_radius"] for other in pegs)
        if clear and not 0 < from_wall <= gap and len(pegs) < layout.MAX_PEGS:
            rows[row][column] = "o"
            pegs.append(peg)
    return "\n".join(map("".join, rows))


def _spline(dice):
    left, right = layout.SPLINE_LEFT, layout.SPLINE_RIGHT
    across = [dice.randint(left, 340), dice.randint(460, right)]
    across += [dice.randint(left, right) for _ in range(dice.choice([0, 3, 18]))]
    dice.shuffle(across)
    return " ".join(f"{x},{dice.randint(layout.SPLINE_TOP, layout.SPLINE_BOTTOM)}" for x in across)


@st.composite
def pachinko_designs(draw):
    fruits = some(tables(pachinko.Fruit), pachinko.MAX_FRUITS).map(numbered)
    levels = some(tables(pachinko.Level, spline=st.none(), pegs=st.none()), pachinko.MAX_LEVELS)
    table = draw(
        tables(
            pachinko.Pachinko,
            fruits=fruits.map(with_odds_summing_to_one),
            levels=levels.map(numbered),
        )
    )
    physics, room = table["physics"], table["inventory_slots"]
    fastest = math.floor(24 * (physics["ball_radius"] + physics["peg_radius"]))
    physics["top_speed"] = min(physics["top_speed"], fastest)
    table["power_up_ball"]["chance"] *= 1 - table["gold_ball"]["chance"]
    for upgrade in table["upgrades"].values():
        upgrade["owned"] = min(upgrade["owned"], upgrade["tiers"])
    for power_up in table["power_ups"].values():
        power_up["owned"] = min(power_up["owned"], room)
        room -= power_up["owned"]
    dice, game = draw(st.randoms(use_true_random=True)), find_game("pachinko")
    for level in table["levels"].values():
        level["pegs"], level["spline"] = _pegs(dice, physics), _spline(dice)
        _fit_the_engine(game, table, level)
    return Design(game, table, "random")


def _fit_the_engine(game, table, level):
    """Rates that are too high come down to the most that the refusal says will fit."""
    try:
        Design(game, table | {"levels": {"1": level}}, "random")
    except InputError as error:
        most = float(str(error).partition("until they sum to ")[2].rstrip("."))
        share = most / (level["fruit_rate"] + level["rock_rate"]) * (1 - 1e-9)
        level["fruit_rate"] *= share
        level["rock_rate"] *= share


@st.composite
def _rectangles(draw):
    """A library of its own, from the smallest pattern to the largest."""
    text = ""
    for label in tailoring.DIFFICULTIES:
        width, height = draw(st.integers(2, 5)), draw(st.integers(1, 7))
        text += f"a {label} ({label})\n" + f"{'#' * width} {'#':.<{width}}\n" * height
    return text


@st.composite
def tailoring_designs(draw):
    level = tables(
        tailoring.Level,
        name=st.just("A rank"),
        patterns=st.sampled_from(["first", "easy", "hard", "easy, medium, hard"]),
        tiers=named_shares(tailoring.Tier, tailoring.TIERS),
        ratings=tables(tailoring.Ratings).map(
            lambda ratings: dict(
                zip(tailoring.Ratings.model_fields, sorted(ratings.values()), strict=True)
            )
        ),
    )
    table = draw(
        tables(
            tailoring.Tailoring,
            patterns=st.sampled_from(["garments.txt", "furniture.txt"]) | _rectangles(),
            patches=st.just("patches.txt"),
            tools=named_shares(tailoring.ToolSupply, tailoring.TOOL_NAMES),
            levels=some(level, tailoring.MAX_LEVELS).map(numbered),
        )
    )
    for level in table["levels"].values():  # without the smallest patches, few patterns tile
        if not level["tiers"].get("basic", {}).get("odds"):
            level["tiers"] = with_odds_summing_to_one(level["tiers"] | {"basic": {"odds": 0.001}})
    with suppress(InputError):
        return Design(find_game("tailoring"), table, "random")
    return reject()


DESIGNS = {
    "farm": farm_designs(),
    "pachinko": pachinko_designs(),
    "pastry": pastry_designs(),
    "tailoring": tailoring_designs(),
}
