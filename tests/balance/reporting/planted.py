"""A sound game, and games that each differ from soundness by one planted flaw."""

import labgames


class Duel(labgames.Game):
    """Read the foe's stance and answer it. A wrong answer mostly misses."""

    numbers = {"rounds": 8, "needed": 6, "hit_chance": 0.85, "guess_chance": 0.2}
    answers = {"high": "duck", "low": "jump", "wide": "lunge"}

    def start(self):
        self.rounds = self.hits = 0
        self.stance = self.random.choice(list(self.answers))

    def moves(self):
        return list(self.answers.values())

    def chance(self, move):
        is_right = move == self.answers[self.stance]
        return self.numbers.hit_chance if is_right else self.numbers.guess_chance

    def needed(self):
        return self.numbers.needed

    def play(self, move):
        self.hits += self.random.random() < self.chance(move)
        self.rounds += 1
        self.stance = self.random.choice(list(self.answers))
        if self.rounds == self.numbers.rounds:
            self.end(won=self.hits >= self.needed())


class Levels(Duel):
    numbers = Duel.numbers | {"levels": [{"hits": 4}, {"hits": 9}, {"hits": 5}]}

    def needed(self):
        return self.level.hits


class Wall(Levels):
    numbers = Duel.numbers | {"levels": [{"hits": 4}, {"hits": 8}, {"hits": 5}]}


class Aimed(Duel):
    targets = ["average wins between 90% and 98%"]
    knobs = ["hit_chance"]


class Coin(Duel):
    def chance(self, move):
        return 0.75


class Feint(Duel):
    numbers = Duel.numbers | {"feint_chance": 0.25}

    def moves(self):
        return [*super().moves(), "feint"]

    def chance(self, move):
        return self.numbers.feint_chance if move == "feint" else super().chance(move)


class Overpowered(Feint):
    numbers = Duel.numbers | {"hit_chance": 0.6, "feint_chance": 0.95}


class Stall(Duel):
    """Circling for ever is safe, unless the crowd may call the fight off."""

    numbers = Duel.numbers | {"circle_risk_chance": 0.0}

    def moves(self):
        return [*super().moves(), "circle"]

    def play(self, move):
        if move != "circle":
            super().play(move)
        elif self.random.random() < self.numbers.circle_risk_chance:
            self.end()


class Pump(Duel):
    """A ticket sells for more than it costs."""

    numbers = Duel.numbers | {"ticket": {"buy": 1, "sell": 5}}

    def start(self):
        super().start()
        self.has_ticket = False

    def moves(self):
        return [*super().moves(), "sell" if self.has_ticket else "buy"]

    def play(self, move):
        if move in ("buy", "sell"):
            self.score += self.numbers.ticket[move] * (1 if move == "sell" else -1)
            self.has_ticket = move == "buy"
        else:
            self.score += self.random.random() < self.chance(move)
        self.rounds += 1
        self.stance = self.random.choice(list(self.answers))
        if self.rounds == self.numbers.rounds:
            self.end()


class Resale(labgames.Game):
    """A herb resells for more than it costs, which wins every level with no brewing."""

    numbers = {"herb": 3, "resell_price": 12, "potion": 9, "levels": [{"rent": 28}, {"rent": 40}]}

    def start(self):
        self.gold, self.herbs, self.potions, self.days = 10, 0, 0, 12

    def moves(self):
        can = {"pass": 1, "buy": self.gold >= self.numbers.herb, "sell": self.potions}
        return [move for move, is_legal in can.items() if is_legal] + ["brew", "resell"] * bool(
            self.herbs
        )

    def play(self, move):
        gains = {"buy": -self.numbers.herb, "resell": self.numbers.resell_price}
        self.gold += gains.get(move, 0) + (move == "sell") * self.potions * self.numbers.potion
        self.herbs += (move == "buy") - (move in ("brew", "resell"))
        self.potions = (move != "sell") * (
            self.potions + (move == "brew") * self.random.randint(1, 2)
        )
        self.days -= 1
        if self.gold >= self.level.rent or not self.days:
            self.end(won=self.gold >= self.level.rent)


class Walk(Duel):
    """Half way through, there is a long walk."""

    numbers = Duel.numbers | {"walk_steps": 45}

    def start(self):
        super().start()
        self.steps = 0

    def moves(self):
        is_walking = self.rounds == 4 and self.steps < self.numbers.walk_steps
        return ["walk"] if is_walking else super().moves()

    def play(self, move):
        if move == "walk":
            self.steps += 1
        else:
            super().play(move)


class Race(Duel):
    """The first to the goal wins, so the first seat is ahead."""

    players = 2
    numbers = {"goal": 20, "head_start": 0, "hit_chance": 0.85, "guess_chance": 0.2}

    def start(self):
        super().start()
        self.places = [0, self.numbers.head_start]

    def play(self, move):
        if self.random.random() < self.chance(move):
            self.places[self.player] += self.random.randint(1, 9)
        if self.places[self.player] >= self.numbers.goal:
            self.end(winner=self.player)
        self.stance, self.player = self.random.choice(list(self.answers)), 1 - self.player


# The kind of problem that must come first, and the number that mends it.
PLANTED = {
    Levels: ("impossible", "levels.2.hits"),
    Wall: ("wall", "levels.2.hits"),
    Aimed: ("target", "hit_chance"),
    Coin: ("luck", None),
    Feint: ("dead", "feint_chance"),
    Overpowered: ("compulsory", "feint_chance"),
    Stall: ("exploit", "circle_risk_chance"),
    Pump: ("exploit", "ticket."),
    Resale: ("exploit", "resell_price"),
    Walk: ("wait", "walk_steps"),
    Race: ("seat", "head_start"),
}
