"""Games with one planted flaw each, and the number that mends it."""

import labgames


def worker(game):
    return "work"


class Market(labgames.Game):
    """A trade makes money."""

    numbers = {"buy": 5, "sell": 12}
    bots = {"honest": worker}

    def start(self):
        self.score, self.goods, self.days_left = 10, 0, 20

    def moves(self):
        return ["work", "rest", *["buy"] * (self.score >= 5), *["sell"] * bool(self.goods)]

    def play(self, move):
        self.goods += (move == "buy") - (move == "sell")
        prices = {"buy": -self.numbers.buy, "sell": self.numbers.sell}
        self.score += prices.get(move, self.random.randint(1, 3) * (move == "work"))
        self.days_left -= 1
        if not self.days_left:
            self.end()


def fighter(game):
    return "fight"


class Siege(labgames.Game):
    """Hiding is safe for ever."""

    numbers = {"hunger": 0}
    bots = {"honest": fighter}

    def start(self):
        self.food, self.foes = 10, 3

    def moves(self):
        return ["fight", "hide"]

    def play(self, move):
        self.food -= self.numbers.hunger
        if self.food <= 0 or (move == "fight" and self.random.random() < 0.25):
            self.end()
        self.foes -= move == "fight"
        if not self.foes:
            self.end(won=True)


def by_damage(game):
    return ("play", "sword")


class Cards(labgames.Game):
    """One card wins alone, and another does nothing."""

    players = 2
    numbers = {"damage": {"sword": 4, "dagger": 2, "feather": 0, "bomb": 9}}
    bots = {"honest": by_damage}

    def start(self):
        self.health = [25, 25]

    def moves(self):
        return [("play", card) for card in self.numbers.damage]

    def play(self, move):
        self.health[1 - self.player] -= self.numbers.damage[move[1]] + self.random.randint(0, 2)
        if min(self.health) <= 0:
            self.end(winner=self.player)
        self.player = 1 - self.player


# The words that must be in the best exploit, and the mend.
FLAWS = {
    Market: (["buy", "sell"], {"sell": 4}),
    Siege: (["hide"], {"hunger": 1}),
    Cards: (["bomb"], {"damage.bomb": 3}),
}
