"""The practice table: the real bot and a real database, driven by the steps of a play."""

import logging
import re
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from traceback import format_exception
from typing import Self

from simcord.backend.models import Message

from bot.app import Undercup
from bot.cards.plain import plain
from bot.cards.rich import APPLICATION
from bot.practice.client import Client, Sent, fault_in
from bot.practice.errors import FailedPlayError, MalformedPlayError
from bot.practice.screen import Screen, Shown
from bot.practice.simulator import TOKEN_SECONDS, Simulator
from bot.practice.steps import (
    Act,
    Arrange,
    Expect,
    Line,
    QueueDice,
    Restart,
    Wait,
    fold,
    on_line,
    read_play,
)
from bot.practice.world import MAIN, World
from bot.settings import Settings
from rules.dice.source import ScriptedDice
from rules.state.documents import forget_parsed

_AUDIENCE = re.compile(r"\[((?:table|(?:only|dm) [^\s\]]+)(?: in [^\]]+)?)\] ?(.*)")


class PracticeTable:
    """Open one with `async with PracticeTable.open() as table`."""

    env: Simulator
    world: World
    screen: Screen

    def __init__(self, database_url: str, bot_type: type[Undercup]) -> None:
        self.database_url = database_url
        self.dice: deque[int] = deque()
        self.strict = True
        """Whether a logged error or an unanswered interaction fails the step."""
        self.on_text: Callable[[str], object] = lambda _: None
        """Called with each piece of the transcript as it is written."""
        self.elapsed = 0.0
        self._bot_type = bot_type
        self._log: list[str | Shown] = []
        self._last: list[Shown] = []
        self._errors = _ErrorLog()
        self.bot = self._make_bot()

    @classmethod
    @asynccontextmanager
    async def open(
        cls,
        database_url: str | None = None,
        *,
        folder: Path = Path(),
        bot_type: type[Undercup] = Undercup,
    ) -> AsyncIterator[Self]:
        """By default the database is a throw-away file. Attachments are read from `folder`."""
        async with AsyncExitStack() as stack:
            if database_url is None:
                scratch = stack.enter_context(TemporaryDirectory(prefix="undercup-"))
                database_url = f"sqlite+aiosqlite:///{Path(scratch, 'practice.db')}"
            table = cls(database_url, bot_type)
            logging.getLogger().addHandler(table._errors)
            stack.callback(logging.getLogger().removeHandler, table._errors)
            stack.callback(APPLICATION.know, {}, {})
            stack.push_async_callback(lambda: table.bot.store.close())
            await table._start(folder)
            stack.push_async_callback(table.env.shutdown)
            yield table

    async def play(self, play: str) -> str:
        """Run steps and return what the bot showed.

        The echoes of the steps are left out, so that a test cannot find its own words there.
        """
        start = len(self._log)
        for line in read_play(play):
            await self.step(line)
        return self._shown_since(start)

    async def step(self, line: Line) -> None:
        self._write(f"> {line.text}")
        with on_line(line.number):
            match line.step:
                case Act() as act:
                    await self._act([act])
                case QueueDice(faces):
                    self.dice.extend(faces)
                case Expect() as expect:
                    self._check(expect)
                case Restart():
                    await self._restart()
                case Wait(seconds):
                    await self._wait(seconds)
                case Arrange() as change:
                    self.world.arrange(change)
                    await self.env.settle()

    async def together(self, *steps: str) -> str:
        """Send several people's actions before the bot has seen any of them."""
        start = len(self._log)
        lines = read_play("\n".join(steps))
        acts = [line.step for line in lines if isinstance(line.step, Act)]
        if len(acts) < len(lines):
            raise MalformedPlayError("Only commands, presses and forms can happen together.")
        for line in lines:
            self._write(f"> {line.text}")
        await self._act(acts)
        return self._shown_since(start)

    async def redeliver(self) -> str:
        """Hand the bot the last interaction a second time, as Discord sometimes does."""
        start = len(self._log)
        events = reversed(self.env.backend.transcript)
        event = "INTERACTION_CREATE"
        self.env.backend.emit(event, next(payload for _, name, payload in events if name == event))
        await self._finish([])
        return self._shown_since(start)

    async def suggestions(self, step: str) -> list[str]:
        """The names offered for the last option of a command such as `gm: /set who:Ch`."""
        lines = (await self.play(step.replace("/", "suggest /", 1))).splitlines()
        return [line.partition("(suggests) ")[2] for line in lines if "(suggests) " in line]

    @property
    def transcript(self) -> str:
        return "\n".join(map(str, self._log))

    def seen_by(self, who: str) -> str:
        """All that has been shown so far which this person can see."""
        user_id = self.world.user(who).id
        shown = (entry for entry in self._log if isinstance(entry, Shown))
        return "\n".join(str(entry) for entry in shown if self.screen.can_see(user_id, entry))

    def board(self, place: str = MAIN) -> str:
        """The text of what is pinned in a channel now."""
        pinned = (message for message in self.messages(place) if message.pinned)
        return "\n".join(line for message in pinned for line in self.screen.lines(message))

    def messages(self, place: str = MAIN) -> list[Message]:
        """A channel's raw messages as they stand, private ones too, oldest first."""
        channel_id = self.world.channel(place).id
        return [message for message in self.screen.messages() if message.channel_id == channel_id]

    def now(self) -> float:
        """The bot's clock. It moves only with the play, so that every run reads the same."""
        return self._began + self.elapsed

    def _make_bot(self) -> Undercup:
        # model_construct reads neither the environment nor .env, where the real settings are.
        return self._bot_type(
            Settings.model_construct(database_url=self.database_url),
            make_dice=lambda seed: ScriptedDice(seed, self.dice),
            clock=self.now,
        )

    async def _start(self, folder: Path) -> None:
        self.env = Simulator(self.bot)
        self._began = self.env.now().timestamp()
        await self.env.start()
        self.world = World(self.env)
        self.screen = Screen(self.env, self.world)
        self._client = Client(self.env, self.world, self.screen, folder)

    async def _act(self, acts: list[Act]) -> None:
        self.elapsed += 1
        for act in acts:
            self.world.seat(act.who, act.where)
        await self.env.settle()
        with self.env.at_once():
            sent = [await self._client.send(act) for act in acts]
        await self._finish(sent)

    async def _restart(self) -> None:
        await self.env.as_bot(self.bot.dispatcher.drain())
        forget_parsed()  # As a new process would, it reads every document from its text.
        stopped, self.bot = self.bot, self._make_bot()
        try:
            await self.env.restart_bot(self.bot)
        finally:
            await stopped.store.close()
        await self._finish([])

    async def _wait(self, seconds: int) -> None:
        # Not the simulator's clock, which would run the jobs once for every tick skipped.
        self.elapsed += seconds
        if seconds >= TOKEN_SECONDS:
            self.env.expire_tokens()
        await self.env.as_bot(self.bot.scheduler.run_once())
        await self._finish([])

    async def _finish(self, sent: list[Sent]) -> None:
        """Let the bot finish, then write down what it showed."""
        cursor = self.env.error_cursor
        await self.env.settle()
        self._last = self.screen.look() + [s for each in sent for s in self._client.receive(each)]
        for shown in self._last:
            self._write(shown)
        faults = self._errors.take()
        faults += ["".join(format_exception(error)) for error in self.env.errors_since(cursor)]
        faults += [fault for each in sent if each.result and (fault := fault_in(each.result))]
        if faults and self.strict:
            raise FailedPlayError("\n".join(faults))

    def _check(self, expect: Expect) -> None:
        shown, text = self._last, fold(expect.text)
        if addressed := _AUDIENCE.fullmatch(text):
            shown = [entry for entry in shown if fold(entry.audience) == addressed[1]]
            text = addressed[2]
        output = _hyphenated(" ".join(line for entry in shown for line in entry.lines))
        found = bool(shown) and any(_hyphenated(typed) in output for typed in (text, plain(text)))
        if found != expect.present:
            wanted = "expected" if expect.present else "did not expect"
            last = "\n".join(map(str, self._last)) or "(nothing)"
            raise FailedPlayError(f"{wanted} {expect.text!r} in:\n{last}")

    def _write(self, entry: str | Shown) -> None:
        self._log.append(entry)
        self.on_text(str(entry))

    def _shown_since(self, start: int) -> str:
        return "\n".join(str(entry) for entry in self._log[start:] if isinstance(entry, Shown))


def _hyphenated(text: str) -> str:
    """Cards print a minus sign, and people type a hyphen."""
    return fold(text).replace("−", "-")


class _ErrorLog(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self._entries: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        self._entries.append(f"The bot logged an error: {self.format(record)}")

    def take(self) -> list[str]:
        entries, self._entries = self._entries, []
        return entries
