"""A game to watch on the saved page: pictures of its own screen, which film.js shows in turn."""

import base64
import gzip
import json
from typing import NamedTuple

import numpy as np

from balance.replays.rows import up_to_any_error
from balance.reporting.problems import Example
from labgames.contract.game import WAIT
from labgames.playing import practice_setup

_MOST_PICTURES = 40
_PIXELS_ACROSS = 720


class Film(NamedTuple):
    frames: str  # JSON, packed: the moment and the drawing calls of each picture
    width: int
    height: int
    narrow_width: int  # the part that a phone shows at once


def film(example: Example) -> Film:
    from labgames.stage.web.host import Tapes, as_plain  # here, so that a simulation has no stage

    play, _ = up_to_any_error(example.plan, example.run)
    game, file, replay = play.design.game, play._file, play._replay()
    app = game.open_view(
        practice_setup(play.design, play.level, file.start, play.seed, play.run, None, file.seats)
    )
    tapes, frames = Tapes(app.width, app.height), []
    narrow_width = app.width - app.side_panel
    tapes.start_over(_PIXELS_ACROSS / narrow_width)
    replay.seek(0)
    scene = app.spectate(replay.session)
    moments = np.linspace(0, replay.end_ms, _MOST_PICTURES).round().astype(int).tolist()
    # In a short game of turns, several times fall on one move.
    for moment, ms in {game.moment(ms): ms for ms in moments}.items():
        while (due_ms := replay.next_input_ms) is not None and due_ms <= ms:
            replay.session.advance_to(due_ms)
            scene.follow(WAIT)
            scene.follow(replay.make_input())
        replay.session.advance_to(ms)
        scene.follow(WAIT)
        scene.settle()
        frames.append((" · ".join(filter(None, [moment, scene.side_note])), tapes.frame(scene)))
    text = json.dumps(frames, default=as_plain, separators=(",", ":"))
    packed = base64.b64encode(gzip.compress(text.encode(), mtime=0)).decode()
    return Film(packed, app.width, app.height, narrow_width)
