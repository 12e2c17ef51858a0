"""A game in real time, with its own picture. The gates are too narrow for a person's hands."""

import math
from typing import Any

import labgames

X, RADIUS, GROUND, GATE_WIDTH = 200, 22, 740, 80


def pilot(game: Any, foresight: float = 0.3) -> str | None:
    """Burns whenever it is about to sink below the middle of the next gate."""
    gate = game.gates[0]
    too_low = game.y + foresight * game.sinking > gate["y"]
    if too_low == game.burning:
        return None
    return "burn" if too_low else "coast"


class Lanterns(labgames.Game):
    """Hold Space to burn and rise. Float your lantern through every gate."""

    numbers: Any = {
        "gates": 8,
        "gap": labgames.number(110, "The opening in a gate", unit="px", low=60, high=400),
        "spacing": 400,
        "speed": 190,
        "weight": 330,
        "lift": 700,
        "wander": 110,
    }
    targets = ["pilot(reaction_seconds=0.29) wins between 50% and 70%"]
    knobs = ["gap"]
    bots = {"pilot": pilot}
    keys = {"Space": "burn", "release Space": "coast"}

    def start(self) -> None:
        self.y, self.sinking, self.burning = 380.0, 0.0, False
        self.gates: list[dict[str, float]] = []
        y = self.y
        for index in range(self.numbers.gates):
            y = min(max(y + self.random.uniform(-1, 1) * self.numbers.wander, 220), GROUND - 220)
            self.gates.append({"x": 700 + index * self.numbers.spacing, "y": y})

    def play(self, move: str) -> None:
        self.burning = move == "burn"
        if self.burning:
            self.sound("jump")

    def tick(self, seconds: float) -> None:
        pull = self.numbers.weight - self.numbers.lift * self.burning
        self.sinking += (pull - 1.5 * self.sinking) * seconds  # the air slows it
        self.y += self.sinking * seconds
        for gate in self.gates:
            gate["x"] -= self.numbers.speed * seconds
        gate = self.gates[0]
        is_inside = gate["x"] - RADIUS < X < gate["x"] + GATE_WIDTH + RADIUS
        is_clear = abs(self.y - gate["y"]) < self.numbers.gap / 2 - RADIUS
        if (is_inside and not is_clear) or not RADIUS < self.y < GROUND - RADIUS:
            self.sound("hit")
            self.end(reason="the lantern tore")
        elif gate["x"] + GATE_WIDTH < X - RADIUS:
            self.gates.pop(0)
            self.score += 1
            self.sound("coin")
            if not self.gates:
                self.end(won=True)

    def draw(self, pen: Any) -> None:
        for band, colour in enumerate(["#141b3d", "#1b2350", "#262b63", "#38336f", "#553d78"]):
            pen.rect(0, band * 150, 800, 151, colour)
        for star in range(40):
            x = (star * 173 - 8 * self.seconds) % 800
            pen.circle(x, star * 97 % 520, 1.4 + star % 3 * 0.5, "#f4f0d8")
        pen.circle(640, 130, 46, "#f4f0d8")
        for hill in range(5):
            x = (hill * 260 - 30 * self.seconds) % 1300 - 250
            pen.ellipse(x, GROUND, 210, 90 + hill % 2 * 50, "#241f45")
        for gate in self.gates[:3]:
            top, bottom = gate["y"] - self.numbers.gap / 2, gate["y"] + self.numbers.gap / 2
            pen.rect(gate["x"] + 8, 0, GATE_WIDTH - 16, top, "#a8322d")
            pen.rect(gate["x"] + 8, bottom, GATE_WIDTH - 16, GROUND - bottom, "#a8322d")
            for y in top - 26, bottom:
                pen.rect(gate["x"], y, GATE_WIDTH, 26, "#d8593c", 6, "#3a1412")
        pen.rect(0, GROUND, 800, 60, "#12102a")
        glow = 22 * self.burning + 3 * math.sin(9 * self.seconds)
        pen.circle(X, self.y, RADIUS + 16 + glow, "#ffb3472e")
        pen.ellipse(X, self.y, RADIUS, RADIUS + 2, "#ffcf6b", "#c9742b", 3)
        pen.ellipse(X, self.y, RADIUS / 2, RADIUS + 2, None, "#e0993f")
        pen.ellipse(X, self.y + RADIUS + 4, 6, 6 + 9 * self.burning, "#fff3c4")
        pen.text(f"{self.score} of {self.numbers.gates}", 400, 772, 30, "#f4f0d8")
