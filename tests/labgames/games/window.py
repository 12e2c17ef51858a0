"""A game on its stage, driven without a browser."""

import json

import labgames
from labgames.stage.app import Event


class Headless:
    def __init__(self, chosen, **arguments):
        self.attach(labgames.play(chosen, seed=1, **arguments))

    def attach(self, stage):
        self.stage, self.app, self.heard = stage, stage._app, []
        stage._surface._manager._send = self._receive

    def _receive(self, message, buffers):
        self.frame = json.dumps(json.loads(bytes(buffers[0])), ensure_ascii=False)  # unescaped
        self.heard += message["content"]["sounds"]

    def send(self, *events, seconds=0.0):
        self.stage._step(seconds, events, draw=True)

    def keys(self, *keys):
        for key in keys:
            self.send(Event("key_down", key), Event("key_up", key))
        return self

    def wait(self, seconds):
        for _ in range(round(seconds * 10)):
            self.send(seconds=0.1)
        return self

    def press(self, label):
        """Click the button with this label, once a player could."""
        buttons = self.wait(1.1).app.screen.buttons
        index = [button.label for button in buttons.buttons].index(label)
        self.send(Event("down", "", "", *buttons.centre(index)))
        return self

    def post(self, name):
        self.press(self.app.screen.buttons.buttons[0].label).send(Event("text", text=name))
        return self.keys("Enter")

    def shows(self, *texts):
        self.stage._surface.start_over(None)  # so that the sprites' text is sent again too
        self.send()
        return all(text in self.frame for text in texts)
