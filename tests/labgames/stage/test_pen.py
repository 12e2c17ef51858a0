import gc
import json
import math

import numpy as np
import pytest

from labgames.stage.labels import label
from labgames.stage.notebook.surface import Surface
from labgames.stage.pen import sprite


@pytest.fixture
def surface():
    surface = Surface(100, 100)
    surface.sent = []
    surface._manager.send = lambda _, buffers: surface.sent.append(json.loads(bytes(buffers[0])))
    with surface.frame():
        pass
    return surface


def commands(surface, draw):
    """How many commands `draw` adds to an empty frame."""
    for paint in (lambda pen: None, draw):
        with surface.frame() as pen:
            paint(pen)
    return len(surface.sent[-1]) - len(surface.sent[-2])


@sprite(10, 10)
def dot(pen):
    pen.circle(5, 5, 5, "red")


@pytest.mark.parametrize(
    "draw",
    [
        lambda pen: pen.circle(5, 5, -1, "red"),
        lambda pen: pen.ellipse(5, 5, 3, 0, "red"),
        lambda pen: pen.arc(5, 5, -3, 0, 1, "red", 2),
        lambda pen: pen.rect(0, 0, -4, 4, "red", 2),
        lambda pen: pen.stamp(dot(), 5, 5, 0),
    ],
)
def test_a_shape_with_no_size_sends_nothing(surface, draw):
    assert commands(surface, draw) == 0


@pytest.mark.parametrize(
    "draw",
    [
        lambda pen: pen.circle(math.nan, 5, 1, "red"),
        lambda pen: pen.line([(0, 0), (math.inf, 1)], "red"),
        lambda pen: pen.text("a", 0, math.nan, 12, "red"),
        lambda pen: pen.dots(np.full((1, 2), math.nan), np.ones(1), np.ones((1, 3)), np.ones(1)),
    ],
)
def test_a_number_that_would_kill_the_canvas_raises_and_later_frames_still_draw(surface, draw):
    with pytest.raises(ValueError, match="finite"):
        commands(surface, draw)
    assert commands(surface, lambda pen: pen.circle(np.int64(5), np.int32(5), 2, "red")) > 0


def test_a_sprite_is_painted_once_for_each_browser(surface):
    first, second = (commands(surface, lambda pen: pen.stamp(dot(), 5, 5)) for _ in range(2))
    assert first > second == 1
    surface.start_over(0.01)
    assert commands(surface, lambda pen: pen.stamp(dot(), 5, 5)) > 1
    assert all(canvas.width >= 1 for canvas in surface._sprites.values())


def test_a_slot_keeps_one_canvas_and_repaints_it_only_for_new_details(surface):
    def show(words):
        return commands(surface, lambda pen: pen.stamp(label(words, 50, 12, "red", slot="a"), 5, 5))

    assert [show(words) > 1 for words in ("1", "1", "2", "2")] == [True, False, True, False]
    assert len(surface._sprites) == 1


def test_a_shift_is_by_whole_pixels(surface):
    surface.start_over(0.5)
    with surface.frame() as pen, pen.shifted(3.2, -0.9):
        pass
    assert [1, 0, 0, 1, 4, 0] in [command[1] for command in surface.sent[-1]]


def test_a_prepared_sprite_is_not_painted_again(surface):
    assert commands(surface, lambda pen: pen.prepare([dot()])) > 1
    commands(surface, lambda pen: None)  # back on the main canvas
    assert commands(surface, lambda pen: pen.stamp(dot(), 5, 5)) == 1


def test_the_collector_rests_during_a_frame_and_no_longer_even_if_it_fails(surface):
    with pytest.raises(RuntimeError, match="False"), surface.frame():
        raise RuntimeError(gc.isenabled())
    assert gc.isenabled()
