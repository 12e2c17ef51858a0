"""The soak's eyes in the kernel. The notebook imports this, and the checks ask it questions."""

import asyncio
import gc

import psutil

from labgames.stage.screens.play_screen import PlayScreen

stage = None  # the newest
runs = 0
screens = set()  # every kind that has taken an event

_keys_down = set()
_playing = None


def watch(new_stage):
    global stage, runs, _playing
    stage, runs, _playing = new_stage, runs + 1, None
    _keys_down.clear()
    app = stage._app
    handle = app.handle

    def note_and_handle(event):
        if stage is new_stage:
            _note(app.screen, event)
        handle(event)

    app.handle = note_and_handle
    return stage


def held():
    """What the stage has pressed and not released, and what the game believes is still down."""
    found = set(_keys_down)
    if _playing and not _playing.over:
        found.update(getattr(_playing, "_held", ()))
        if hasattr(_playing, "machine") and _playing.machine.heading:
            found.add("the player's run")
        if hasattr(_playing, "hand") and _playing.hand._pressed_at:
            found.add("the pointer's button")
    return sorted(found)


def loops():
    return sum(task.get_coro().__qualname__ == "Stage._run" for task in asyncio.all_tasks())


def memory():
    gc.collect()
    return psutil.Process().memory_info().rss


def _note(screen, event):
    global _playing
    screens.add(type(screen).__name__)
    if isinstance(screen, PlayScreen):
        _playing = screen
    if event.kind == "key_down":
        _keys_down.add(event.code)
    elif event.kind == "key_up":
        _keys_down.discard(event.code)
    elif event.kind == "blur":
        _keys_down.clear()
