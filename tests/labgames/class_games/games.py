"""Small class games with known answers."""

import labgames
from labgames.examples.battler import Battler
from labgames.examples.economy import Economy
from labgames.examples.lanterns import Lanterns
from labgames.examples.pig import Pig

# Each example, its hand-written bot, and a number with another value that matters.
EXAMPLES = {
    Pig: ("hold_at", "head_start", 30),
    Battler: ("collector", "health", 120),
    Economy: ("regular", "cost_growth", 1.05),
    Lanterns: ("pilot(reaction_seconds=0.29)", "gap", 300),
}
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


class TicTacToe(labgames.Game):
    players = 2

    def start(self):
        self.board = [" "] * 9

    def moves(self):
        return [cell for cell in range(9) if self.board[cell] == " "]

    def play(self, cell):
        board = self.board
        board[cell] = mark = "XO"[self.player]
        for a, b, c in LINES:
            if board[a] == board[b] == board[c] == mark:
                self.end(winner=self.player)
        if " " not in board:
            self.end()
        self.player = 1 - self.player


class TopCard(labgames.Game):
    """Guess the top card of four."""

    hidden = ["deck"]

    def start(self):
        self.deck = self.random.sample(range(4), 4)

    def moves(self):
        return range(4)

    def play(self, guess):
        self.end(won=guess == self.deck[0])


class Hands(labgames.Game):
    """Rock, paper, scissors. The second seat does not see the first's choice."""

    players = 2
    bots = {name: lambda game, name=name: name for name in ("rock", "paper", "scissors")}
    hidden = ["chosen"]

    def start(self):
        self.chosen = []

    def moves(self):
        return ["rock", "paper", "scissors"]

    def play(self, move):
        self.chosen.append(self.moves().index(move))
        self.player = 1
        if len(self.chosen) == 2:
            self.end(winner=[None, 0, 1][(self.chosen[0] - self.chosen[1]) % 3])


class Stairs(labgames.Game):
    """Each level is won by its own chance."""

    numbers = {"levels": [{"chance": 0.9}, {"chance": 0.5}, {"chance": 0.8}]}

    def __init__(self):
        self.climbed = []

    def play(self):
        self.climbed.append(self.level.number)
        self.seconds += 60
        self.end(won=self.random.random() < self.level.chance)
