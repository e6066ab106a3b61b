"""`undercup practice`: the practice table as a Discord-like page on this machine."""

import asyncio
import logging
import signal
import sys
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NoReturn

from babel.dates import LOCALTZ
from discord.utils import escape_markdown
from simcord import BackendError, ChannelHandle, MemberActor, ResponseMessage, SetupError
from simcord.backend import serializers
from simcord.backend.models import EPHEMERAL_FLAG

from bot.practice.commands import TypedCommand, message_command
from bot.practice.errors import ClientRefusalError, PlayError
from bot.practice.preview import draw_dice, follow_new_messages, keep_real_time
from bot.practice.table import PracticeTable

SEATS = ("gm", "ana", "bo")
WELCOME = (
    "**Welcome to the practice table.** Type one of these below:\n"
    "1. `/roll 4d6k3` rolls four dice and keeps the best three.\n"
    "2. `/odds d20+5 >= 15` charts your chance.\n"
    "3. `/conflict start game:astro-inferno` opens a fight, with you as its GM.\n"
    "-# Type `/` for every command. “Viewing as” switches between gm, ana and bo. "
    "Nothing here is kept or reaches Discord."
)


class LiveTable(PracticeTable):
    """People play at their own pace, so it keeps real time."""

    def now(self) -> float:
        return time.time()


class DmMirror:
    """Copies each DM, and its edits, into the page's one channel as a private message."""

    def __init__(self, table: PracticeTable) -> None:
        self._table = table
        self._copies: dict[int, int] = {}

    def __call__(self, event: str, payload: Mapping[str, Any]) -> None:
        if event not in ("MESSAGE_CREATE", "MESSAGE_UPDATE"):
            return
        backend = self._table.env.backend
        channel = backend.get_channel(int(payload["channel_id"]))
        if channel.guild_id is not None:
            return
        dm = backend.get_message(channel.id, int(payload["id"]))
        body = {"content": f"-# Direct message\n{dm.content}"[:2000]}
        if dm.id in self._copies:
            backend.edit_message(self._table.world.main.id, self._copies[dm.id], body)
            return
        reader = channel.recipient_ids[0]
        self._copies[dm.id] = _whisper(self._table, reader, **body)


class Typist(MemberActor):
    """Discord runs a command that is typed out in full, where the page would only post it."""

    def __init__(self, table: PracticeTable, name: str) -> None:
        super().__init__(table.env, table.world.home, table.world.member(name).user)
        self._table = table

    async def send(self, channel: ChannelHandle, content: str = "", **options: Any) -> Any:
        typed = content.strip()
        # The page has no Apps menu, so a message command's name stands for it.
        if command := message_command(self._table.env, typed):
            *_, newest = (m for m in self._table.messages() if m.visible_to(self.id))
            await self.context_menu(channel, command, ResponseMessage(self._table.env, newest))
            return newest
        if not typed.startswith("/"):
            return await super().send(channel, content, **options)
        # The page needs a message to show for what was sent, and the options may be secret.
        echo = _whisper(self._table, self.id, content=f"-# {escape_markdown(typed)}"[:2000])
        try:
            await self._run(channel, typed.removeprefix("/"))
        except (PlayError, ClientRefusalError, SetupError, BackendError) as problem:
            _whisper(self._table, self.id, content=escape_markdown(str(problem))[:2000])
        return self._table.env.backend.get_message(channel.id, echo)

    async def _run(self, channel: ChannelHandle, text: str) -> None:
        def upload(_: str) -> NoReturn:
            raise ClientRefusalError("To attach a file, type / and pick the command from the list.")

        command = TypedCommand(self._table.env, text)
        values = command.values(self._table.world, channel, upload)
        if (await self.slash(channel, command.name, **values)).modal:
            raise ClientRefusalError("That opens a form. Type / and pick it from the list.")


def _whisper(table: PracticeTable, reader: int, **body: Any) -> int:
    """Post a message of the bot's that only one person sees, and return its id."""
    backend = table.env.backend
    user = serializers.user_payload(backend.get_user(reader))
    return backend.create_message(
        table.world.main.id,
        backend.bot_user.id,
        flags=EPHEMERAL_FLAG,
        interaction_metadata={"id": str(backend.snowflake()), "type": 2, "user": user},
        broadcast=False,
        **body,
    ).id


def serve(port: int | None) -> int:
    """Serve the page until Ctrl-C or SIGTERM, and return the exit status."""
    logging.basicConfig(level=logging.ERROR)
    try:
        asyncio.run(_serve(port))
    except (OSError, SetupError) as error:
        print(f"Cannot serve the practice table: {error}. Try another --port.", file=sys.stderr)
        return 1
    except (KeyboardInterrupt, asyncio.CancelledError):
        pass
    return 0


async def _serve(port: int | None) -> None:
    serving = asyncio.current_task()
    assert serving
    # SIGINT too, as a program that a script starts in the background inherits it as ignored.
    for stop in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # Windows stops on Ctrl-C alone.
            asyncio.get_running_loop().add_signal_handler(stop, serving.cancel)
    async with LiveTable.open() as table:
        env, channel = table.env, table.world.main
        keep_real_time(env)
        await draw_dice(table)
        env.backend.subscribers.append(DmMirror(table))
        env.backend.create_message(channel.id, env.backend.bot_user.id, WELCOME)
        viewers = [Typist(table, name) for name in SEATS]
        zone = getattr(LOCALTZ, "key", None) or "UTC"
        page = env.preview(channel, viewers=viewers, layout="channel", timezone=zone, port=port)
        follow_new_messages(page)
        async with page:
            print(f"The practice table is at {page.url}\nCtrl-C stops it.", flush=True)
            await page.wait_closed()
