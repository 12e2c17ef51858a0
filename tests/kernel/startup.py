"""Every kernel that the tests start runs this first. The install checks and benchmarks do not."""

BRIEF_LESSON = 1e6  # the strength of a whole lesson is for the benchmarks


def _spare_the_processor():
    import sys

    from IPython import get_ipython

    from labgames.learning import lessons

    def draw_fewer_frames():
        """Without a GPU, 60 frames a second fill two cores. A game keeps real time down to 10."""
        # Importing it here would open ipycanvas's link to the page before there is a page.
        if widget := sys.modules.get("labgames.stage.notebook.widget"):
            widget.FRAME_SECONDS = 1 / 15

    lessons.WORK = BRIEF_LESSON
    get_ipython().events.register("post_execute", draw_fewer_frames)


if __name__ == "__main__":
    _spare_the_processor()
