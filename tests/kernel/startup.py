"""Every kernel that the tests start runs this first. The install checks and benchmarks do not."""


def _spare_the_processor():
    import sys

    from IPython import get_ipython

    from labgames.learning import lessons

    def draw_fewer_frames():
        """Without a GPU, 60 frames a second fill two cores. A game keeps real time down to 10."""
        # Importing it here would open ipycanvas's link to the page before there is a page.
        if widget := sys.modules.get("labgames.stage.notebook.widget"):
            widget.FRAME_SECONDS = 1 / 15

    lessons.WORK = 1e6  # as in conftest.py
    get_ipython().events.register("post_execute", draw_fewer_frames)


_spare_the_processor()
