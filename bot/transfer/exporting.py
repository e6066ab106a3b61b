"""`/campaign export`: what one GM may see of a campaign, as files."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Iterator, Mapping
from datetime import UTC, datetime
from functools import partial
from typing import NamedTuple

import orjson

import rules.games  # noqa: F401  A process of its own has to register them.
from bot.cards.chronicle import Chronicle, closing, opening
from bot.locales.languages import language
from bot.store import history
from bot.store.store import Store
from bot.store.waiting import channel_of
from bot.transfer.apart import Apart, too_much
from bot.transfer.files import MAX_VALUES, PART_SIZE, File, Volumes
from rules.message import Mention, Text
from rules.state import export
from rules.state.documents import assemble, load
from rules.state.table import Table
from rules.stored_message import dump, from_json, replaced

CanSee = Callable[[int], Awaitable[bool | None]]

_FEW = 1000
"""Documents. The collector would keep the interpreter for long to walk many more."""


async def export_campaign(
    store: Store,
    apart: Apart,
    table: Table,
    user: int,
    can_see: CanSee,
    limit: int,
    now: float,
    public: bool,
) -> list[File]:
    """`table.channel` opens wherever it is imported, if it is `public` and was played in."""
    campaign = table.campaign
    documents, played_in = await store.read(
        lambda connection: (
            history.all_documents(connection, campaign.id),
            history.channels(connection, campaign, user),
        )
    )
    scenes = [channel_of(key) for key, _schema, _body in documents if key.startswith("scene:")]
    places = await _number_places(table, scenes, played_in, can_see)
    home = places.get(table.channel) if public else None
    job = partial(_standing, documents, places, table.language)
    standing = await apart.run(job, too_much(campaign.name), small=len(documents) < _FEW)
    packing = await asyncio.to_thread(_Packing, table, standing, places, home, limit, now)
    after, until = 0, max((row.latest for row in played_in), default=0)
    while rows := await store.read(history.page, campaign, after, until):
        after = rows[-1].id
        await asyncio.to_thread(packing.add, [row for row in rows if row.channel in places])
    return await asyncio.to_thread(packing.finish)


async def _number_places(
    table: Table, scenes: list[int], played_in: history.Rows, can_see: CanSee
) -> dict[int, int]:
    visited = {row.channel for row in played_in if row.visits}
    visible = []
    for channel in dict.fromkeys([*(row.channel for row in played_in), *sorted(scenes, key=abs)]):
        seen = channel < 0 or await can_see(channel)
        # Of a deleted channel, all that is known is whether they ever acted there.
        if seen or (seen is None and channel in visited):
            visible.append(channel)
    latest = {row.channel: row.latest for row in played_in}
    first = max(visible, key=lambda c: (c == table.channel, latest.get(c, 0)), default=None)
    visible.sort(key=lambda channel: channel != first)
    return {channel: number for number, channel in enumerate(visible, export.FIRST)}


class _Standing(NamedTuple):
    """All that comes of a campaign's documents: its state as JSON, and the chronicle's two ends."""

    state: bytes
    opening: list[str]
    closing: list[str]


def _standing(rows: list[tuple[str, int, str]], places: Mapping[int, int], code: str) -> _Standing:
    documents = [load(*row) for row in rows]
    table, speech = assemble(documents, export.FIRST), language(code)
    state = orjson.dumps(export.state_of(documents, places), option=orjson.OPT_INDENT_2)
    return _Standing(state, [*opening(table, speech)], [*closing(table, places, speech)])


def _unmentioned(text: Text) -> Text:
    """Only Discord knows the name behind a mention."""
    return replaced(text, lambda part: "…" if isinstance(part, Mention) else part)


def _values_in(json: bytes) -> int:
    return sum(map(json.count, b"{[,"))


class _Packing:
    """One JSON file and the chronicle, or zips of several if that would be too large."""

    def __init__(
        self,
        table: Table,
        standing: _Standing,
        places: Mapping[int, int],
        home: int | None,
        limit: int,
        now: float,
    ) -> None:
        self._places = places
        self._room = min(limit, PART_SIZE)
        self._volumes = Volumes(limit)
        self._language = language(table.language)
        self._chronicle = Chronicle(standing.opening, standing.closing, self._language)
        self._exported = datetime.fromtimestamp(now, UTC)
        self._stem = (
            re.sub(r"[^a-z0-9]+", "-", table.campaign.name.lower()).strip("-") or "campaign"
        )
        self._opening: export.Fields = {
            "home": home,
            "channels": {str(place): str(id) for id, place in places.items() if id > 0},
            "state": orjson.Fragment(standing.state.replace(b"\n", b"\n  ")),
        }
        self._part = 1
        self._lines: list[bytes] = []
        self._measure()

    def add(self, rows: history.Rows) -> None:
        for row in rows:
            if not (row.line or row.chronicle or row.story):
                continue
            at, place = datetime.fromtimestamp(row.at, UTC), self._places[row.channel]
            line, chronicle = from_json(row.line), from_json(row.chronicle)
            plain, told = (self._language.plain(_unmentioned(one)) for one in (line, chronicle))
            data = {"line": dump(line), "chronicle": dump(chronicle)}
            data = {key: export.portable(one) for key, one in data.items() if one != ""}
            entry: export.Fields = {"at": at, "place": place, "user": str(row.user), "line": plain}
            more = {"chronicle": told, "story": row.story}
            more |= {"private": row.private, "undone": row.undone}
            entry |= {key: value for key, value in more.items() if value}
            if (line, chronicle) != (plain, told):
                entry["sentences"] = {"crc32": export.checksum(plain, told)} | data
            self._append(orjson.dumps(entry))
            if told and not row.undone:
                self._chronicle.add(at, place, told)

    def _append(self, line: bytes) -> None:
        values = _values_in(line) + 1
        if self._size + len(line) + 6 > self._room or self._values + values > MAX_VALUES:
            self._next_part()
        self._lines.append(line)
        self._size += len(line) + 6
        self._values += values

    def finish(self) -> list[File]:
        data, pages = self._json(last=True), list(self._chronicle_files())
        if self._part == 1 and len(pages) == 1 and len(data) <= self._room:
            return [File(f"{self._stem}.json", data), *pages]
        for file in (File(f"{self._stem}-{self._part}.json", data), *pages):
            self._volumes.add(file)
        return self._volumes.files(self._stem)

    def _next_part(self) -> None:
        self._volumes.add(File(f"{self._stem}-{self._part}.json", self._json(last=False)))
        self._part, self._opening, self._lines = self._part + 1, {}, []
        self._measure()

    def _measure(self) -> None:
        so_far = self._json(last=False)
        self._size, self._values = len(so_far), _values_in(so_far)

    def _json(self, last: bool) -> bytes:
        """Indented, with the log one entry to a line."""
        part = {
            "format": export.FORMAT,
            "version": export.VERSION,
            "exported": self._exported,
            "part": self._part,
            "last": last,
            **self._opening,
            "log": orjson.Fragment(b"[\n    " + b",\n    ".join(self._lines) + b"\n  ]"),
        }
        return orjson.dumps(part, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)

    def _chronicle_files(self) -> Iterator[File]:
        for number, page in enumerate(self._chronicle.pages(self._room // 4), 1):
            suffix = f"-{number}" if number > 1 else ""
            yield File(f"{self._stem}-chronicle{suffix}.md", page.encode())
