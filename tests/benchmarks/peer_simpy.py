"""The peer: level 1 of Pastry Shop as a SimPy user would model it.

It is event-driven, and its player sleeps until food appears, which is SimPy's best case.
"""

import random

import simpy

ODDS, GOALS = (0.45, 0.35, 0.20), (30, 20, 10)
BURN_CHANCE, SPAWN_SECONDS, BURNT_SECONDS, TIME_LIMIT = 0.10, 3, 9, 300
FOODS = range(len(ODDS))


def wins(seed):
    clock = simpy.Environment()
    world, hands = random.Random(2 * seed), random.Random(2 * seed + 1)
    ready, blocked_until, sold = [False] * 3, [0.0] * 3, [0] * 3
    bell = clock.event()

    def kitchen():
        nonlocal bell
        while True:
            yield clock.timeout(SPAWN_SECONDS)
            food, burnt = world.choices(FOODS, ODDS)[0], world.random() < BURN_CHANCE
            if ready[food] or blocked_until[food] > clock.now:
                continue
            if burnt:
                blocked_until[food] = clock.now + BURNT_SECONDS
            else:
                ready[food] = True
                bell.succeed()
                bell = clock.event()

    def tap():
        return clock.timeout(hands.uniform(0.2, 0.3))

    def player():
        column = 0
        while True:
            while not any(ready):
                yield bell
            target = min((food for food in FOODS if ready[food]), key=lambda f: abs(f - column))
            while column != target:
                column += 1 if target > column else -1
                yield tap()
            ready[column] = False
            yield tap()  # pick up
            yield tap()  # to the counter
            sold[column] += 1
            if all(count >= goal for count, goal in zip(sold, GOALS)):  # noqa: B905 (strict is slower)
                return
            yield tap()  # sell
            yield tap()  # back to the stations

    clock.process(kitchen())
    playing = clock.process(player())
    clock.run(until=playing | clock.timeout(TIME_LIMIT))
    return playing.triggered
