"""The screen on which a game is played."""

from __future__ import annotations

import asyncio
from concurrent.futures import Future, wait
from contextlib import suppress
from typing import ClassVar

from rich.text import Text
from textual import events, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.screen import Screen
from textual.widgets import Footer, Static

from drop7 import Drop7Error, Game, Player, Position, Turn
from drop7._show import words
from drop7._show.analysis import best_column
from drop7._show.words import printable
from drop7.terminal import panels, why
from drop7.terminal.animation import frames, sprites_on
from drop7.terminal.autosave import Autosave
from drop7.terminal.board_view import BoardView
from drop7.terminal.drawing import GOLD, LARGE, SMALL, is_plain
from drop7.terminal.thinking import Bot, in_background, start

BOT_PAUSE = 0.35  # seconds for which the bot holds its disc over a column
DEALER_WAIT = 0.5  # seconds, after which keys are read again, so that a hung dealer can be left
_SIDE_WIDTH, _OTHER_LINES = 33, 6
_DROP_KEYS = (*"1234567", "down", "space", "enter")


class GameScreen(Screen[None]):
    """Shows a game and takes the player's moves.

    A drop is played and saved at once; its animation only tells of it. The animation and the bot
    run in one exclusive worker, so a new command ends what the one before had started.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("1", "drop(0)", "drop", key_display="1-7"),
        *(Binding(str(column + 1), f"drop({column})", show=False) for column in range(1, 7)),
        Binding("down,space,enter", "drop", show=False),
        Binding("left", "move(-1)", show=False),
        Binding("right", "move(1)", show=False),
        Binding("u,U", "undo", "undo"),
        Binding("h,H", "hint", "hint"),
        Binding("b,B", "bot", "bot"),
        Binding("w,W", "why", "why"),
        Binding("n,N", "app.menu", "new"),
    ]
    DEFAULT_CSS = f"""
    GameScreen {{ align: center middle; }}
    GameScreen #table {{ width: auto; height: auto; }}
    GameScreen #play {{ width: {SMALL.width}; height: auto; }}
    GameScreen #side {{ width: {_SIDE_WIDTH}; height: auto; margin-left: 1; }}
    GameScreen #title {{ margin: 1 0 1 2; }}
    GameScreen #status {{ margin: 0 0 1 2; height: 4; }}
    GameScreen #why {{ border: round $panel; border-title-color: $primary; padding: 0 1; }}
    GameScreen #message {{ height: 2; padding-left: 2; }}
    """

    def __init__(self, save: Autosave, bot: Bot, watching: bool) -> None:
        super().__init__()
        self.save = save
        self._bot = bot
        self._watching = watching
        self._animating = False
        self._dropping: Future[Turn] | None = None
        self._trouble_told = save.trouble
        self._skip = asyncio.Event()
        self._show_why = True
        self._board = BoardView()
        self._status = Static(id="status")
        self._why = Static(id="why")
        self._message = Static(id="message")

    @property
    def game(self) -> Game:
        return self.save.game

    @property
    def _dealing(self) -> bool:
        return self._dropping is not None and not self._dropping.done()

    def compose(self) -> ComposeResult:
        dealer = (f"{words.dealer_name(self.game.dealer)} dealer", f"bold {GOLD}")
        with Horizontal(id="table"):
            with Vertical(id="play"):
                yield self._board
                yield self._message
            with Vertical(id="side"):
                yield Static(Text.assemble(dealer, f", {words.rules_name(self.game)}"), id="title")
                yield self._status
                yield self._why
        yield Footer()

    def on_mount(self) -> None:
        self._go_on("" if self.game.over else "Pick a column, or press ? for the rules.")

    def on_resize(self, event: events.Resize) -> None:
        width, height = event.size
        roomy = width > LARGE.width + _SIDE_WIDTH and height >= LARGE.height + _OTHER_LINES
        self._board.scale = LARGE if roomy else SMALL
        self.query_one("#play").styles.width = self._board.scale.width

    def on_screen_suspend(self) -> None:
        self._watching = False  # no drop is played out of sight

    def on_key(self, event: events.Key) -> None:
        if self._animating and event.key in _DROP_KEYS:
            event.stop()  # or its binding could run after the skip, and drop an unseen disc
        self._skip.set()

    def on_board_view_clicked(self, event: BoardView.Clicked) -> None:
        self._skip.set()
        self.action_drop(event.column)

    def action_move(self, step: int) -> None:
        self._board.cursor = (self._board.cursor + step) % 7

    def action_drop(self, column: int | None = None) -> None:
        if self._animating or self._watching or self.game.over:
            return
        column = self._board.cursor = self._board.cursor if column is None else column
        if column in self.game.position.columns:
            self._go_on(drop=self._drop(column))
        else:
            self._say(f"Column {column + 1} is full.")

    def action_undo(self) -> None:
        self._watching = False
        if self._dealing:
            return
        if not self.game.history:
            self._go_on("There is no drop to undo.")
            return
        self._board.cursor = self.game.undo().column
        self.save.write()
        self._tell_of_trouble()
        self._go_on(f"Drop {len(self.game.history) + 1:,} is taken back.")

    def action_hint(self) -> None:
        if not (self._animating or self._watching or self.game.over):
            self._hint()

    def action_bot(self) -> None:
        self._watching = not self._watching and not self.game.over
        if not self._dealing:
            self._go_on("Your move." if not self._watching and not self.game.over else "")

    def action_why(self) -> None:
        self._show_why = not self._show_why
        self._why.display = self._show_why or self.game.over

    @work(exclusive=True)
    async def _go_on(self, message: str = "", drop: Future[Turn] | None = None) -> None:
        """Show the drop's turn, if there is one, and then the bot's turns while it is watched."""
        while True:
            if turn := drop and await self._played(drop):
                await self._show_turn(turn)
            await self._settle(_summary(turn, self.save) if turn else message)
            if not self._watching:
                return
            drop, message = await self._bot_drop(), ""

    @work(exclusive=True, group="hint")
    async def _hint(self) -> None:
        position = self.game.position
        values = await in_background(lambda: Player.named("expert").column_values(position))
        if position == self.game.position:
            self._board.hint, self._board.cursor = values, best_column(values)
            self._say(
                f"The expert picks column {best_column(values) + 1}.",
                "Under each: drops to come, given fair luck.",
            )

    def _drop(self, column: int) -> Future[Turn]:
        """Play and save at once. Only a dealer that takes long is left to finish meanwhile."""
        save, mover = self.save, "the bot" if self._watching else "you"

        def play() -> Turn:
            turn = save.game.drop(column)
            save.movers[len(save.game.history) - 1] = mover
            save.write()
            return turn

        self._dropping = start(play)
        wait([self._dropping], DEALER_WAIT)
        self._animating = True
        self._skip.clear()
        return self._dropping

    async def _played(self, drop: Future[Turn]) -> Turn | None:
        if not drop.done():
            self._say("The dealer is thinking.")
        try:
            turn = await asyncio.wrap_future(drop)
        except Drop7Error as error:
            self._stop("The game cannot go on", str(error))
        except (Exception, SystemExit) as error:  # a user's dealer can raise anything
            self._stop("The dealer failed", f"{type(error).__name__}: {error}")
        else:
            self._tell_of_trouble()
            return turn
        return None

    async def _bot_drop(self) -> Future[Turn] | None:
        try:
            column = await self._bot.choose(self.game)
        except (Exception, SystemExit) as error:  # a user's bot can raise anything
            self._stop("The bot failed", f"{type(error).__name__}: {error}")
            return None
        self._board.cursor = column
        await asyncio.sleep(BOT_PAUSE)
        return self._drop(column) if self._watching else None

    def _stop(self, title: str, reason: str) -> None:
        self._watching = False
        self.notify(printable(reason), title=title, severity="error", timeout=15, markup=False)

    async def _show_turn(self, turn: Turn) -> None:
        if self.app.animation_level == "none":
            return
        score = self.game.score - turn.points
        self._board.hand, self._board.hint = None, {}
        for frame in frames(turn):
            if self._skip.is_set():
                return
            self._board.sprites = frame.sprites
            self._show_status(frame.level, score + frame.points, turn.before)
            self._say(frame.caption)
            with suppress(asyncio.TimeoutError):
                await asyncio.wait_for(self._skip.wait(), frame.seconds)

    async def _settle(self, message: str) -> None:
        """Show the game as it stands."""
        game, position = self.game, self.game.position
        self._animating = False
        self._board.sprites = tuple(sprites_on(position.board).values())
        self._board.hand, self._board.hint = position.disc, {}
        self._show_status(game.level, game.score, position)
        self._why.display = self._show_why or game.over
        self._watching &= not game.over
        self._say(message)
        if position.disc is None:
            self._why.border_title, text = "Game over", panels.ending(game, self.save.mover)
        else:
            plain = is_plain(self.app)
            text = await in_background(lambda: why.explain(game.dealer, position, plain))
            self._why.border_title = why.heading(position.disc)
        self._why.update(text)

    def _tell_of_trouble(self) -> None:
        if self.save.trouble not in ("", self._trouble_told):
            self.notify(printable(self.save.trouble), severity="warning", timeout=15, markup=False)
        self._trouble_told = self.save.trouble

    def _show_status(self, level: int, score: int, position: Position) -> None:
        self._status.update(
            panels.status(level, self.game.goal, score, position, is_plain(self.app))
        )

    def _say(self, message: str, detail: str = "") -> None:
        detail = "The bot is playing. Press b to take over." if self._watching else detail
        self._message.update(Text.assemble((message, "bold"), "\n", (detail, "dim")))


def _summary(turn: Turn, save: Autosave) -> str:
    game = save.game
    if turn.rose and game.level == game.goal:
        return panels.goal_reached(game, save.mover)
    news = [f"Level {game.level:,}."] if turn.rose else []
    if len(turn.waves) > 1:
        news.append(f"A chain of {len(turn.waves)} waves!")
    if turn.points:
        news.append(f"+{turn.points:,}")
    return "  ".join(news)
