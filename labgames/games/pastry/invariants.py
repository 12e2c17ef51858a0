"""Facts about Pastry Shop that no sequence of inputs may break."""

from labgames.games.pastry.design import LastLife
from labgames.games.pastry.params import Params
from labgames.games.pastry.records import Batch, Phase, Shop


def invariants(shop: Shop, params: Params) -> dict[str, bool]:
    level = params.levels[shop.level]
    stations = list(shop.stations[: level.food_count])
    sold = sum(station.sold for station in stations)
    short = [
        max(food.goal - station.sold, 0)
        for food, station in zip(level.foods, stations, strict=False)
    ]
    burnt = [station for station in stations if station.batch == Batch.BURNT]
    playing = shop.phase == Phase.PLAYING
    return {
        "the piece is on a spot": 0 <= shop.column < level.food_count,
        "lives are never gained": 0 <= shop.lives <= max(params.lives, params.first_lives),
        "the clock is within the attempt": shop.began_ms <= shop.ms <= shop.deadline_ms,
        "no event is overdue": not playing or shop.ms < shop.next_event_ms,
        "missing counts the unmet goals": shop.missing == sum(short),
        "nothing is sold that was not baked": sold
        <= shop.rolls - shop.rolls_blocked - shop.rolls_missed,
        "a burnt batch leaves on time": all(
            shop.ms - one.since_ms <= params.burnt_ms for one in burnt
        ),
        "only met goals clear a level": shop.phase != Phase.CLEARED or shop.missing == 0,
        "only the last level wins": not shop.won or (shop.done and shop.level == params.last_level),
        "the last life ends the game": shop.lives > 0
        or shop.done
        or params.last_life == LastLife.FINISH_LEVEL,
        "the score is not negative": shop.score >= 0,
    }
