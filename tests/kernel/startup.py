"""Every kernel that the tests start runs this first. The install checks and benchmarks do not."""

BRIEF_LESSON = 1e6  # the strength of a whole lesson is for the benchmarks
# For examples that need only run. The tests of the report's findings give it all that it needs.
BRIEF_REPORT_SECONDS, FEW_RUNS = 6, 200
GARBAGE_THRESHOLD = 50_000  # imports, Numba and the learners make objects by the million
# Empties a kernel. What outlives that is frozen, or each later reset would sweep it again.
RESET = "get_ipython().reset(new_session=False) or __import__('gc').freeze()"


def _spare_the_processor():
    import gc
    import sys
    from unittest.mock import patch  # unlike an assignment, it fails if the name has changed

    from IPython import get_ipython

    gc.set_threshold(GARBAGE_THRESHOLD)

    from labgames.class_games.game import ClassGame
    from labgames.learning import lessons

    def ease_what_has_been_imported(seconds=BRIEF_REPORT_SECONDS):  # bound, to outlive a %reset
        # Without a GPU, 60 frames a second fill two cores. A game keeps real time down to 10.
        # Importing it here would open ipycanvas's link to the page before there is a page.
        if widget := sys.modules.get("labgames.stage.notebook.widget"):
            patch.object(widget, "FRAME_SECONDS", 1 / 12).start()
        if balance := sys.modules.get("balance"):
            balance.report.__kwdefaults__["seconds"] = seconds
            patch("balance.presentation.findings._DOTS_AN_INCH", 40).start()

    lessons.WORK, ClassGame.usual_runs = BRIEF_LESSON, FEW_RUNS
    get_ipython().events.register("post_execute", ease_what_has_been_imported)


if __name__ == "__main__":
    _spare_the_processor()
