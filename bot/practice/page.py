"""`undercup practice`: the practice table as a Discord-like page on this machine."""

import asyncio
import logging
import signal
import sys
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from simcord import SetupError
from simcord.backend import serializers
from simcord.backend.models import EPHEMERAL_FLAG

from bot.practice.table import PracticeTable

SEATS = ("gm", "ana", "bo")
WELCOME = (
    "This is a practice table: nothing here is kept or reaches Discord. Type `/` for the "
    "commands, and start with `/roll` or `/conflict start`. Switch the viewer to play as "
    "gm, ana or bo."
)


class LiveTable(PracticeTable):
    """People play at their own pace, so its clock runs by itself."""

    _opened = time.time()

    def now(self) -> float:
        return super().now() + time.time() - self._opened


class DmMirror:
    """Copies each DM, and its edits, into the page's one channel as a private message."""

    def __init__(self, table: PracticeTable) -> None:
        self._backend = table.env.backend
        self._channel_id = table.world.main.id
        self._copies: dict[int, int] = {}

    def __call__(self, event: str, payload: Mapping[str, Any]) -> None:
        if event not in ("MESSAGE_CREATE", "MESSAGE_UPDATE"):
            return
        backend = self._backend
        channel = backend.get_channel(int(payload["channel_id"]))
        if channel.guild_id is not None:
            return
        dm = backend.get_message(channel.id, int(payload["id"]))
        body: dict[str, Any] = {
            "content": f"-# Direct message\n{dm.content}".strip()[:2000],
            "embeds": dm.embeds,
            "attachments": dm.attachments,
        }
        if dm.id in self._copies:
            backend.edit_message(self._channel_id, self._copies[dm.id], body)
            return
        reader = serializers.user_payload(backend.get_user(channel.recipient_ids[0]))
        self._copies[dm.id] = backend.create_message(
            self._channel_id,
            dm.author_id,
            flags=EPHEMERAL_FLAG,
            interaction_metadata={"id": str(dm.id), "type": 2, "user": reader},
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
    with suppress(NotImplementedError):  # Windows has no SIGTERM to catch.
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, serving.cancel)
    async with LiveTable.open() as table:
        env, channel = table.env, table.world.main
        env.backend.subscribers.append(DmMirror(table))
        env.backend.create_message(channel.id, env.backend.bot_user.id, WELCOME)
        viewers = [table.world.member(name) for name in SEATS]
        async with env.preview(channel, viewers=viewers, layout="channel", port=port) as page:
            print(f"The practice table is at {page.url}\nCtrl-C stops it.", flush=True)
            await page.wait_closed()
