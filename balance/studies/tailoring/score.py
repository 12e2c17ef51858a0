"""The study of the score: what earns points, what games them, and what a rating means."""

from dataclasses import replace

from balance.findings import Finding
from balance.studies.tailoring import aims
from balance.studies.tailoring.exploits import ExploitStudy
from balance.studies.tailoring.ratings import RatingStudy
from balance.studies.tailoring.worth import WorthStudy
from balance.studies.verdicts import Verdict
from balance.wording import counted


class ScoreStudy(WorthStudy, ExploitStudy, RatingStudy):
    """Tools, bonuses, exploits and ratings. Each public method is a finding."""

    _aims_of = staticmethod(aims.score_aims)
    _on_few_runs = "bonuses, ratings and every exploit but ignoring the largest orders"

    def answer(self) -> Finding:
        """At how many ranks honest play wins and ratings tell the skills apart, and every aim."""
        plays, found = self._plays, self.aims()
        honest, telling = (
            _met_at([aim(plays, level).verdict for level in plays.ranks])
            for aim in (aims.honesty_pays, aims.ratings_differ)
        )
        title = (
            f"Of {counted(len(plays.ranks), 'rank')}, honest play scores best {honest}; "
            f"the ratings tell three skills apart {telling}"
        )
        return replace(found, title=title, text=f"{found.title}. {found.text}")


def _met_at(verdicts: list[Verdict]) -> str:
    clearly, probably = verdicts.count(Verdict.MET), verdicts.count(Verdict.PROBABLY_MET)
    return f"clearly at {clearly or 'none'}" + (f" and probably at {probably}" if probably else "")
