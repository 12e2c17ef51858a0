"""The screen on which a game's clock runs. A key or a loss of focus pauses it."""

from abc import abstractmethod

from labgames.sessions.session import Session
from labgames.stage.app import Event, Screen
from labgames.stage.game_app import GameApp
from labgames.stage.screens.buttons import Button


class PlayScreen(Screen):
    pause_keys: tuple[str, ...]  # they resume too, and the first is shown on the button

    def __init__(self, app: GameApp, session: Session) -> None:
        self.app, self.session = app, session

    @property
    def over(self) -> bool:
        """Whether only the last animation is left, which takes no input and needs no pause."""
        return False

    @abstractmethod
    def control(self, event: Event) -> None:
        """Take an event that does not pause the game."""

    @abstractmethod
    def pause_card(self) -> Screen: ...

    def let_go(self) -> None:
        """Release what the player holds, since the real release will go to another screen."""

    def settle(self) -> None:
        """Finish what is counting up, so that a paused screen shows the true numbers."""

    def pauses(self, event: Event) -> bool:
        return event.pressed in self.pause_keys

    def handle(self, event: Event) -> None:
        if self.over:
            return
        if event.kind == "blur":
            self.pause()
            self.app.screen.handle(event)
        elif self.pauses(event):
            self.pause()
        else:
            self.control(event)

    def pause(self) -> None:
        self.let_go()
        self.settle()
        self.app.sound("select")
        self.app.screen = self.pause_card()

    def resume(self) -> None:
        self.app.screen = self

    def resume_button(self) -> Button:
        key = self.pause_keys[0]
        return Button(f"Resume ({key[:3].title()})", self.resume, self.pause_keys)
