"""Thirty days of a free-to-play game. Its upgrades grow too dear for anyone to finish."""

from typing import Any

import labgames

DAY = 24 * 60 * 60


def regular(game: Any, quests_a_day: int = 99) -> str:
    """Spends all that it can, and logs off when its energy or its patience runs out."""
    moves: list[str] = game.moves()
    if game.quests_today >= quests_a_day and "quest" in moves:
        moves.remove("quest")
    return moves[0]


class Economy(labgames.Game):
    """Spend energy on quests, gold on ranks and gems on pulls. Reach rank 50 in 30 days."""

    numbers: Any = {
        "days": 30,
        "energy_a_day": 120,
        "quest": {"energy": 20, "gold": 90, "gold_a_rank": 22, "gems": 60},
        "ranks": 50,
        "first_cost": 100,
        "cost_growth": labgames.number(1.14, "Each rank's cost, against the last", low=1, high=2),
        "gacha": {
            "price": 100,
            "chance": 0.006,
            "pity_from": labgames.number(74, "The first pull with better odds", low=1),
            "pity_step": labgames.number(0.06, "Added to the chance by each pull from then"),
            "gold_bonus": labgames.number(0.5, "More gold from quests, for each hero"),
        },
    }
    targets = ["regular wins between 70% and 90%"]
    knobs = ["cost_growth"]
    bots = {"regular": regular}

    def start(self) -> None:
        self.day, self.rank = 1, 1
        self.energy, self.quests_today = self.numbers.energy_a_day, 0
        self.gold = self.gems = self.heroes = self.pulls_since_hero = 0
        self.pulls_for_first_hero: int | None = None
        self.next_rank_costs = self.numbers.first_cost

    def moves(self) -> list[str]:
        can = {
            "rank up": self.gold >= self.next_rank_costs,
            "pull": self.gems >= self.numbers.gacha.price,
            "quest": self.energy >= self.numbers.quest.energy,
            "log off": True,
        }
        return [move for move in can if can[move]]

    def play(self, move: str) -> None:
        if move == "quest":
            self.quest()
        elif move == "pull":
            self.pull()
        elif move == "rank up":
            self.rank_up()
        else:
            self.log_off()

    def quest(self) -> None:
        quest, bonus = self.numbers.quest, 1 + self.heroes * self.numbers.gacha.gold_bonus
        gold = (quest.gold + quest.gold_a_rank * self.rank) * self.random.uniform(0.5, 1.5)
        self.gold += round(gold * bonus)
        self.gems += quest.gems
        self.energy -= quest.energy
        self.quests_today += 1

    def pull(self) -> None:
        gacha = self.numbers.gacha
        self.gems -= gacha.price
        self.pulls_since_hero += 1
        pity = max(self.pulls_since_hero - gacha.pity_from + 1, 0) * gacha.pity_step
        if self.random.random() < gacha.chance + pity:
            self.pulls_for_first_hero = self.pulls_for_first_hero or self.pulls_since_hero
            self.heroes, self.pulls_since_hero = self.heroes + 1, 0
            self.sound("win")

    def rank_up(self) -> None:
        self.gold -= self.next_rank_costs
        self.next_rank_costs = round(self.numbers.first_cost * self.numbers.cost_growth**self.rank)
        self.rank += 1
        self.score = self.rank
        self.sound("coin")
        if self.rank == self.numbers.ranks:
            self.end(won=True)

    def log_off(self) -> None:
        self.seconds += DAY
        if self.day == self.numbers.days:
            self.end(reason="the season is over")
        else:
            self.day += 1
            self.energy, self.quests_today = self.numbers.energy_a_day, 0
