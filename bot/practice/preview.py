"""simcord's page, adjusted through its private parts: our dice, real time, and no scrolling."""

from datetime import UTC, datetime
from functools import cache
from typing import Any

from simcord.backend.access import message_accessible
from simcord.backend.cdn import CDN_BASE, CdnStore
from simcord.preview import Preview

from bot import art
from bot.jobs.dice_emojis import upload_dice
from bot.practice.simulator import Simulator
from bot.practice.table import PracticeTable

_drawn = cache(art.png)


class _DiceCdn(CdnStore):
    """Draws a die when it is first shown, as drawing them all would hold up the start."""

    def __init__(self, names: dict[str, str]) -> None:
        super().__init__()
        self._names = names

    def get(self, url: str) -> bytes | None:
        return _drawn(self._names[url]) if url in self._names else super().get(url)


async def draw_dice(table: PracticeTable) -> None:
    """Call before any file is sent. A play goes without, so that its transcript has numbers."""
    backend = table.env.backend
    ids = {name: backend.create_application_emoji(name).id for name in art.names()}
    backend.cdn = _DiceCdn({f"{CDN_BASE}/emojis/{id}.png": name for name, id in ids.items()})
    await table.env.as_bot(upload_dice(table.bot, table.bot.known_ids))


def keep_real_time(env: Simulator) -> None:
    vars(env.backend.clock)["now"] = lambda: datetime.now(UTC)


def follow_new_messages(preview: Preview) -> None:
    """The page scrolls to its target, which simcord leaves on the message that it opened at."""
    publish, backend = preview._publish, preview.env.backend
    newest_seen: dict[str, int] = {}

    def publish_newest(page: Any, **options: Any) -> None:
        messages = backend.messages.get(page.channel_id, {}).values()
        seen = (
            m.id for m in messages if message_accessible(backend, m.channel_id, m, page.viewer.id)
        )
        if (newest := max(seen, default=0)) != newest_seen.get(page.id, 0):
            newest_seen[page.id] = newest
            page.target_id, page.window_end_id = newest, None
        preview._advance_presentation_time()
        publish(page, **options)

    vars(preview)["_publish"] = publish_newest
