"""The class game that duel.play.json was played on."""

import labgames


def steady(game):
    return ("bet", 1)


class Duel(labgames.Game):
    players = 2
    numbers = {"goal": 10**20, "stakes": [1, 2]}
    bots = {"steady": steady}

    def start(self):
        self.gold = [1, 1]

    def moves(self):
        return [("bet", stake) for stake in self.numbers.stakes]

    def play(self, move):
        self.gold[self.player] *= 10 ** (move[1] * self.random.randint(1, 4))
        self.score, self.seconds = self.gold[0], self.seconds + 86_400
        if self.gold[self.player] >= self.numbers.goal:
            self.end(winner=self.player)
        self.player = 1 - self.player
