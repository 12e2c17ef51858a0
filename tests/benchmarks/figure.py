"""A measured figure beside its target."""

from dataclasses import dataclass


@dataclass
class Figure:
    name: str
    value: float
    unit: str
    detail: str
    at_least: float | None = None
    at_most: float | None = None

    @property
    def met(self):
        return (self.at_least or 0) <= self.value <= (self.at_most or self.value)

    def __str__(self):
        if self.at_least is None and self.at_most is None:
            return f"       {self.name}: {self.value:.3g}{self.unit} (no target); {self.detail}"
        target = f"<= {self.at_most:g}" if self.at_least is None else f">= {self.at_least:g}"
        verdict = "met   " if self.met else "MISSED"
        return (
            f"{verdict} {self.name}: {self.value:.3g}{self.unit} (target {target}); {self.detail}"
        )
