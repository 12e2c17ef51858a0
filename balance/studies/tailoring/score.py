"""The study of the score: what earns points, what games them, and what a rating means."""

import pandas as pd

from balance.presentation.findings import Finding
from balance.presentation.wording import listed, rate
from balance.studies.plays import whole
from balance.studies.tables import SKILLS
from balance.studies.tailoring.exploits import ExploitStudy
from balance.studies.tailoring.measures import best_exploit_gain, rated_apart
from balance.studies.tailoring.plays import Plays
from balance.studies.tailoring.ratings import RatingStudy
from balance.studies.tailoring.worth import WorthStudy


class ScoreStudy(WorthStudy, ExploitStudy, RatingStudy):
    """Tools, bonuses, exploits and ratings. Each public method is a finding."""

    def answer(self) -> Finding:
        """Where honest play scores best, and how well ratings tell the skills apart."""
        plays = self._plays
        fewer = Plays(self.design, plays.bot, plays.few_runs, plays.seed, plays.run_cache)
        gains = {level: best_exploit_gain(plays, level) for level in plays.ranks}
        apart = {level: rated_apart(fewer, level).found for level in plays.ranks}
        table = pd.DataFrame(
            {
                "rank": plays.label(level),
                "best exploit": gains[level].note,
                "its gain (points a minute)": whole(gains[level].found),
                "games rated apart": rate(apart[level]),
            }
            for level in plays.ranks
        )
        paying = [level for level, gain in gains.items() if gain.found.low > 0]
        worst = min(apart, key=apart.__getitem__)
        where = f" at {plays.name(worst)}, where they do worst" * (len(apart) > 1)
        return Finding(
            f"An exploit clearly beats honest play at {plays.among_ranks(paying)}. The ratings "
            f"tell the skills apart in {apart[worst].estimate:.0%} of games{where}",
            "That is how often one skill misses a rating, and the next skill up reaches it. Above "
            "a half, their median ratings rise.",
            table,
            f"{plays.source()} {fewer.runs:,} runs each of {listed(SKILLS)} for the ratings.",
        )
