"""The tailoring puzzle's screens, and the ways between them."""

from functools import partial

from labgames.core.match import Best, Match, StorageError
from labgames.core.session import Session
from labgames.games.tailoring.design import Tailoring
from labgames.games.tailoring.moves import Verb
from labgames.games.tailoring.records import Phase, Reason
from labgames.games.tailoring.view import home, props, room
from labgames.games.tailoring.view.bench import Bench
from labgames.games.tailoring.view.coach import Coach
from labgames.games.tailoring.view.hand import Hand
from labgames.games.tailoring.view.look import (
    BRASS,
    CONFETTI,
    FOOTER,
    HEIGHT,
    HINT,
    LINEN,
    ROSE,
    TALLY,
    THEME,
    WIDTH,
)
from labgames.games.tailoring.view.report import report
from labgames.games.tailoring.view.scene import TailoringScene
from labgames.games.tailoring.view.sounds import sounds
from labgames.stage.app import App, Event, Scene, Screen
from labgames.stage.menus import Button, Buttons, Card, ask_to_quit, home_button
from labgames.stage.pen import Pen, Sprite
from labgames.stage.score_screens import NameEntry, show_leaders
from labgames.stage.words import label

_CONTROLS = (
    "Drag or click a patch  ·  R, the wheel or a right click turns it  ·  P pauses  ·  M mutes"
)
_ENDING_SECONDS = 1.8  # for the last garment to reach its hanger


class TailoringApp(App):
    drags = True

    def __init__(self, match: Match) -> None:
        super().__init__(WIDTH, HEIGHT, THEME, sounds())
        self.match = match
        self.design: Tailoring = match.values
        self.levels = [match.level] if match.level else [*range(1, len(self.design.levels) + 1)]
        self.trouble = ""  # with the stored progress
        self.bests: dict[int, Best] = {}
        self.chosen = int(match.new_session().state.level) + 1
        self._read_progress()
        unwon = [one for one in self.levels if self.unlocked(one) and not self._has_won(one)]
        if match.progress:  # carry on from the furthest level reached
            later = [one for one in unwon if self._has_won(one - 1)]
            self.chosen = max(later, default=min(unwon, default=self.levels[-1]))
        self.go_home()

    def unlocked(self, number: int) -> bool:
        """Training may be skipped, and a practice game may go anywhere."""
        before = [self.design.levels[str(one)] for one in range(1, number)]
        if not self.match.progress or self.match.level or all(one.training for one in before):
            return True
        return self._has_won(number - 1) or number in self.bests

    def go_home(self) -> None:
        self._read_progress()
        self.screen = Home(self)

    def play(self, number: int) -> None:
        self.chosen = number
        match = self.match.of_level(number)
        self.screen = Playing(self, match, match.new_session())

    def spectate(self, session: Session) -> Scene:
        return TailoringScene(self, session, self.design)

    def take_over(self, session: Session) -> None:
        self.screen = Playing(self, self.match, session)

    def record(self, number: int, result: Best) -> None:
        best = self.bests.get(number, result)
        self.bests[number] = Best(best.won or result.won, max(best.grade, result.grade))
        try:
            if self.match.progress:
                self.match.progress.record(number, result)
        except StorageError as error:
            self.trouble = str(error)

    def _has_won(self, number: int) -> bool:
        return number in self.bests and self.bests[number].won

    def _read_progress(self) -> None:
        try:
            if self.match.progress and not self.trouble:
                self.bests = dict(self.match.progress.read())
        except StorageError as error:
            self.trouble = str(error)


def _draw_footer(pen: Pen, words: str, colour: str = LINEN) -> None:
    pen.stamp(label(words, WIDTH - 16, 16, colour, slot="footer"), *FOOTER.centre)


class Home(Screen):
    music = "tune"

    def __init__(self, app: TailoringApp) -> None:
        self._app, self._refusal = app, ""
        cards = (
            home.level_card(app.design, number, app.unlocked(number), app.bests.get(number))
            for number in app.levels
        )
        self._wall = home.wall(tuple(cards))
        choices = [
            Button("Play", self._start),
            Button("How to Play", self._explain, ("h",)),
            Button("Scores", self._show_scores, ("s",)),
        ]
        self.buttons = Buttons(app, choices, 600)

    def handle(self, event: Event) -> None:
        app, across = self._app, home.columns(len(self._app.levels))
        steps = {"ArrowLeft": -1, "ArrowRight": 1, "ArrowUp": -across, "ArrowDown": across}
        if event.kind == "key_down" and event.key in steps:
            self._choose(app.chosen + steps[event.key])
            self.buttons.chosen = 0
            return
        for index, number in enumerate(app.levels):
            box = home.card_box(index, len(app.levels))
            if event.kind == "down" and event.button == 0 and box.holds((event.x, event.y)):
                if number == app.chosen:
                    self._start()
                else:
                    self._choose(number)
                self.buttons.chosen = 0
                return
        self.buttons.handle(event)

    def update(self, seconds: float) -> None:
        """Nothing here moves."""

    def draw(self, pen: Pen) -> None:
        app = self._app
        self._backdrop(pen)
        pen.rect(*home.card_box(app.levels.index(app.chosen), len(app.levels)), None, 16, ROSE, 7)
        self.buttons.draw(pen)
        practice = "" if app.match.scoreboard else "  ·  practice, not scored"
        keys = (
            f"Arrows choose  ·  Enter plays  ·  H helps  ·  M {'unmutes' if app.muted else 'mutes'}"
        )
        if warning := self._refusal or app.trouble:
            _draw_footer(pen, warning, BRASS)
        else:
            _draw_footer(pen, f"Design: {app.match.caption}{practice}  ·  {keys}")

    def _backdrop(self, pen: Pen) -> None:
        pen.stamp(self._wall, WIDTH / 2, HEIGHT / 2)

    def _choose(self, number: int) -> None:
        if number in self._app.levels:
            self._app.chosen, self._refusal = number, ""
            self._app.sound("select")

    def _start(self) -> None:
        app = self._app
        if app.unlocked(app.chosen):
            app.play(app.chosen)
        else:
            self._refusal = f"Win {app.design.levels[str(app.chosen - 1)].name} to unlock this."
            app.sound("refuse")

    def _show_scores(self) -> None:
        app = self._app
        scoreboard = app.match.of_level(app.chosen).scoreboard
        title = f"{app.design.levels[str(app.chosen)].name}: High Scores"
        show_leaders(app, self._backdrop, scoreboard, app.go_home, title)

    def _explain(self) -> None:
        app = self._app
        lines = [
            "Drag patches from the table to fill each paper pattern.",
            "R, the wheel or a right click turns the patch in hand.",
            f"Fill every hanger, with {app.design.win_share:.0%} of orders completed in time.",
            "Bonuses: speed, one colour, or one on light and one on dark.",
            "A full table trashes its last patch, and has no room to take one back.",
        ]
        self._show_page("How to Play", lines, home.lesson(), Button("Tools", self._explain_tools))

    def _explain_tools(self) -> None:
        lines = ["Sew a patch that has a tag, and its tool is yours to use once."]
        self._show_page("Tools", lines, home.tools(), Button("Back", self._explain))

    def _show_page(self, title: str, lines: list[str], picture: Sprite, onward: Button) -> None:
        app = self._app
        app.screen = Card(
            app,
            self._backdrop,
            title,
            lines,
            [onward, home_button(app.go_home)],
            picture=lambda pen: pen.stamp(picture, 0, picture.height / 2),
            picture_height=picture.height + 10,
        )
        app.screen.music = self.music


class Playing(Screen):
    music = "tune"

    def __init__(self, app: TailoringApp, match: Match, session: Session) -> None:
        self._app, self.match = app, match
        self.bench = Bench(app, session, app.design)
        self.hand = Hand(app, self.bench)
        self.coach = Coach(self.bench, self.hand) if self.bench.level.training else None
        self._since_end = 0.0

    def handle(self, event: Event) -> None:
        key = event.key if event.kind == "key_down" else ""
        free_click = event.kind == "down" and not (self.hand.cutting or self.hand.holds_patch)
        if self.bench.shop.phase != Phase.PLAYING:
            return
        if event.kind == "blur" or key == "p" or (free_click and TALLY.holds((event.x, event.y))):
            self._pause()
            if event.kind == "blur":
                self._app.screen.handle(event)
        elif key == "Escape" and not self.hand.cutting:
            if not self.hand.put_down():
                self._pause()
        elif self.coach and (key == "h" or (free_click and HINT.holds((event.x, event.y)))):
            self.coach.give_hint()
            self._app.sound("select")
        else:
            self.hand.handle(event)
        self._record_if_over()

    def update(self, seconds: float) -> None:
        playing = self.bench.shop.phase == Phase.PLAYING
        self.bench.session.tick(seconds)
        self.bench.update(seconds)
        self.hand.update(seconds)
        if playing:
            self._record_if_over()
        else:
            self._since_end += seconds
        if self._since_end > _ENDING_SECONDS:
            self._app.screen = Report(self._app, self)

    def draw(self, pen: Pen) -> None:
        hand = self.hand
        self.bench.draw(pen, trash_open=hand.aim.action == Verb.DISCARD)
        if self.coach:
            self.coach.draw(pen)
        tool = hand.tool_under_pointer() if hand.tool is None else hand.tool
        if tool is not None:
            _draw_footer(pen, props.TOOL_USES[tool], BRASS)
        elif hand.misused is not None:
            _draw_footer(pen, f"Nothing would change there. {props.TOOL_USES[hand.misused]}", BRASS)
        elif hand.holds_patch and self.bench.table.is_full:
            _draw_footer(pen, "The table is full: sew this patch, or drop it in the trash.", BRASS)
        else:
            _draw_footer(pen, _CONTROLS)
        self.bench.effects.draw(pen)
        if self.bench.shop.phase == Phase.PLAYING:
            hand.draw(pen)

    def _record_if_over(self) -> None:
        """At once, so that leaving during the last animation loses nothing."""
        shop = self.bench.shop
        if shop.phase != Phase.PLAYING:
            self._app.record(
                int(shop.level) + 1, Best(bool(shop.phase == Phase.WON), int(shop.rating))
            )

    def _pause(self) -> None:
        app = self._app
        self.hand.put_down()
        app.sound("select")
        buttons = [
            Button("Resume (P)", partial(setattr, app, "screen", self), ("p", "Escape")),
            Button("Restart", partial(app.play, int(self.bench.shop.level) + 1)),
            Button("Quit (X)", partial(ask_to_quit, app, _draw_curtain, app.go_home), ("x",)),
        ]
        app.screen = Card(app, _draw_curtain, "Paused", ["The sand has stopped."], buttons)


def _draw_curtain(pen: Pen) -> None:
    """A pause hides the work, or it would be free time to think."""
    pen.stamp(Sprite(WIDTH, HEIGHT, room.draw_wall, (), slot="room"), WIDTH / 2, HEIGHT / 2)


class Report(Card):
    def __init__(self, app: TailoringApp, played: Playing) -> None:
        self._app, self._played = app, played
        bench, shop = played.bench, played.bench.shop
        number, picture = int(shop.level) + 1, report(shop, bench.level)
        won = shop.phase == Phase.WON
        self.confetti = CONFETTI if won else ()
        app.sound("won" if won else "lost")
        buttons = [Button("Play Again", partial(app.play, number))]
        if won and number + 1 in app.levels:
            app.chosen = number + 1
            buttons = [Button("Next Level", partial(self._go_on, number + 1))]
        if played.match.scoreboard:
            buttons.append(Button("Post Score", self._post_score))
        outcome = f"You completed {shop.completed} of {shop.completed + shop.canceled} orders"
        outcome += "." if won else f", and needed {app.design.win_share:.0%}."
        if shop.reason == Reason.ALL_BLOCKED:
            outcome = f"Every window is blocked. {outcome}"
        super().__init__(
            app,
            bench.draw,
            f"{bench.level.name}: {'Won!' if won else 'Not Yet'}",
            ["Your progress could not be saved: see Home." if app.trouble else outcome],
            [*buttons, home_button(app.go_home)],
            picture=lambda pen: pen.stamp(picture, 0, picture.height / 2),
            picture_height=picture.height,
        )

    def _go_on(self, number: int) -> None:
        session = self._played.bench.session
        if session.state.done:
            self._app.play(number)
        else:  # a campaign that was taken over from a replay
            session.press(Verb.CONTINUE)
            self._app.take_over(session)

    def _post_score(self) -> None:
        app, scoreboard = self._app, self._played.match.scoreboard
        if scoreboard:
            session = self._played.bench.session
            back = Button("Back", partial(setattr, app, "screen", self), ("Escape",))
            app.screen = NameEntry(app, self.backdrop, scoreboard, session, back, self._posted)

    def _posted(self) -> None:
        left = [button for button in self.buttons.buttons if button.action != self._post_score]
        self.buttons.buttons, self.buttons.chosen = left, 0
