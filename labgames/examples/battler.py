"""A deck-building battler. One card is so strong that choosing it is the whole game."""

from collections import Counter
from typing import Any

import labgames

Move = str | tuple[str, str]


def collector(game: Any, favourite: str = "bash") -> Move:
    """Takes its favourite card if it can, and plays whatever does most for its cost."""
    moves: list[Move] = game.moves()
    if game.offered:
        return ("take", favourite) if favourite in game.offered else moves[0]
    threat = max(game.enemy_attack - game.block, 0)

    def worth(name: str) -> float:
        card = game.numbers.cards[name]
        useful = card.get("damage", 0) + min(card.get("block", 0), threat) + card.get("heal", 0)
        return float((useful + 4 * card.get("draw", 0)) / (card.cost + 0.1))

    playable = [name for name in game.hand if name in moves and worth(name) > 0]
    return max(playable, key=worth, default="end turn")


class Battler(labgames.Game):
    """Spend energy on cards to beat each monster. After a win, add a card to your deck."""

    numbers: Any = {
        "health": 80,
        "energy": 3,
        "hand_size": 5,
        "first_deck": {"strike": 5, "defend": 4},
        "cards": {
            "strike": {"cost": 1, "damage": 6},
            "defend": {"cost": 1, "block": 5},
            "bash": {"cost": 2, "damage": 17},
            "parry": {"cost": 1, "damage": 3, "block": 4},
            "insight": {"cost": 0, "draw": 2},
            "drain": {"cost": 1, "damage": 11, "heal": 6},
        },
        "levels": [
            {"name": "Rat", "health": 30, "attack": 7},
            {"name": "Wolf", "health": 45, "attack": 9},
            {"name": "Ogre", "health": 60, "attack": 11},
            {"name": "Dragon", "health": 75, "attack": 13},
        ],
    }
    targets = [
        "collector wins between 35% and 65%",
        "collector(favourite=drain) wins minus collector wins is at most 10%",
    ]
    knobs = ["cards.drain.damage", "cards.drain.heal from 1 to 6", "health"]
    bots = {"collector": collector}
    hidden = ["deck"]

    def __init__(self) -> None:
        """Once for a whole campaign, where `start` is called for each level."""
        self.health = self.numbers.health
        self.owned = Counter(self.numbers.first_deck)

    def start(self) -> None:
        self.enemy_health = self.level.health
        self.deck: list[str] = []
        self.hand: list[str] = []
        self._discards = list(self.owned.elements())
        self.offered: list[str] = []
        self.begin_turn()

    def begin_turn(self) -> None:
        self._discards += self.hand
        self.hand, self.energy, self.block = [], self.numbers.energy, 0
        self.enemy_attack = self.level.attack + self.random.randint(-3, 3)
        self.draw(self.numbers.hand_size)

    def draw(self, count: int) -> None:
        for _ in range(count):
            if not self.deck:
                self.deck, self._discards = self._discards, []
                self.random.shuffle(self.deck)
            if self.deck:
                self.hand.append(self.deck.pop())

    def moves(self) -> list[Move]:
        if self.offered:
            return [("take", name) for name in self.offered]
        cards = self.numbers.cards
        return [*(name for name in self.hand if cards[name].cost <= self.energy), "end turn"]

    def play(self, move: Move) -> None:
        if isinstance(move, tuple):
            self.owned[move[1]] += 1
            self.end(won=True)
        elif move == "end turn":
            self.health -= max(self.enemy_attack - self.block, 0)
            if self.health <= 0:
                self.end(reason=f"slain by the {self.level.name}")
            else:
                self.begin_turn()
        else:
            self.play_card(move)

    def play_card(self, name: str) -> None:
        card = self.numbers.cards[name]
        self.hand.remove(name)
        self.energy -= card.cost
        self.enemy_health -= card.get("damage", 0)
        self.block += card.get("block", 0)
        self.health = min(self.health + card.get("heal", 0), self.numbers.health)
        self.draw(card.get("draw", 0))
        if "draw" not in card:  # one that draws is used up, or it could draw itself for ever
            self._discards.append(name)
        if self.enemy_health <= 0:
            self.score += self.health
            rewards = [name for name in self.numbers.cards if name not in self.numbers.first_deck]
            self.offered = self.random.sample(rewards, 3)
