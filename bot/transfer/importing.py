"""`/campaign import`: check every file, write the log, and only then let the campaign exist."""

import asyncio
import secrets
import zlib
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager
from typing import Any

import orjson

from bot.cards.board import full_board
from bot.cards.render import prompt_card
from bot.store import deletion, history
from bot.store.store import Store
from bot.transfer.files import File, json_files, parse
from rules.errors import RuleError
from rules.message import Person, _, decimal
from rules.moves.import_checks import DamageError, read_assets, read_part, read_state
from rules.moves.parking import place_for
from rules.state.assets import Asset
from rules.state.export import LogEntry, Part, checksum
from rules.state.old_lines import Names, actor_of
from rules.state.table import Table
from rules.stored_message import to_json
from rules.text import one_line, visible

MAX_ENTRIES = 2_000_000
_ASSETS_AT_ONCE = 50
_ABANDONED_AFTER = 24 * 3600


class Import:
    def __init__(self, attached: Sequence[File], guild: int, channel: int) -> None:
        self._attached = attached
        self._guild = guild
        self._channel = channel
        self._id = secrets.token_hex(6)
        # Discord's ids are positive, so these can be no interaction's.
        self._action = -secrets.randbits(40) * 2 * MAX_ENTRIES
        self._logs: dict[int, list[bytes]] = {}
        """Each part's checked entries, a page at a time, packed so that a long log stays small."""
        self._assets: list[Asset] = []
        self._home: int | None = None
        self._origins: dict[int, int] = {}
        self._people: set[Person | None] = set()

    @asynccontextmanager
    async def staged(self, store: Store, now: float) -> AsyncIterator[Table]:
        """The table for a move to adopt. Unless one does, its log is erased, crash or not."""
        table = await asyncio.to_thread(self._check)
        await store.write(deletion.schedule, self._guild, self._id, now + _ABANDONED_AFTER)
        try:
            pages = self._pages(table)
            while rows := await asyncio.to_thread(lambda: next(pages, [])):
                await store.write(history.append, rows)
            for at in range(0, len(self._assets), _ASSETS_AT_ONCE):
                some = self._assets[at : at + _ASSETS_AT_ONCE]
                await store.write(history.add_assets, table.campaign, some, now)
            yield table
        finally:
            await deletion.erase_if_scheduled(store, self._guild, self._id)

    def _check(self) -> Table:
        parts: dict[int, Part] = {}
        entries = 0
        for attached in self._attached:
            for file in json_files(attached):
                part, log = read_part(parse(file), file.name)
                if part.part in parts:
                    raise RuleError(
                        _("Part {part} is attached twice. Attach each file once.", part=part.part)
                    )
                if (entries := entries + len(log)) > MAX_ENTRIES:
                    raise RuleError(
                        _("An import holds at most {most} log entries.", most=decimal(MAX_ENTRIES))
                    )
                if part.part > 1 and (part.state or part.channels):
                    raise DamageError(file.name, _("only the first part holds the state"))
                parts[part.part] = part.model_copy(update={"log": []})
                self._people |= {actor_of(e.user, e.line) for e in log if part.version == 1}
                self._logs[part.part] = [
                    _pack(log[at : at + history.PAGE], part.version)
                    for at in range(0, len(log), history.PAGE)
                ]
        if not parts:
            raise RuleError(
                _(
                    "That is not the campaign. Attach the JSON file from /campaign export, or all "
                    "of its zips. The chronicle is only for reading."
                )
            )
        if len({part.exported for part in parts.values()}) > 1:
            raise RuleError(_("Those files are from different exports. Attach one export's files."))
        missing = next(number for number in range(1, len(parts) + 2) if number not in parts)
        if missing <= len(parts) or not parts[len(parts)].last:
            raise RuleError(
                _(
                    "Part {part} of that export is missing. Attach all of its files at once, "
                    "with the options file, file2 and so on.",
                    part=missing,
                )
            )
        first = parts[1]
        if first.state is None:
            raise DamageError("state", _("it is missing from the first part"))
        self._origins = first.channels
        returning = (place for place, id in first.channels.items() if id == self._channel)
        self._home = next(returning, first.home)
        where = self._id, self._guild, self._channel
        table = _drawable(read_state(first.state, *where, self._channel_of))
        self._assets = read_assets(first.state)
        return table

    def _pages(self, table: Table) -> Iterator[list[dict[str, object]]]:
        characters = {who.name: who.label for who in table.characters.values()}
        names = Names(filter(None, self._people), characters)
        for _part, pages in sorted(self._logs.items()):
            for page in pages:
                yield [self._row(names, *entry) for entry in orjson.loads(zlib.decompress(page))]

    def _row(self, names: Names, place: int, fields: dict[str, Any]) -> dict[str, object]:
        if fields.pop("prose"):
            fields["line"] = to_json(names.marked(fields["line"]))
            fields["chronicle"] = to_json(names.chronicle(fields["chronicle"]))
        fields["chronicle"] = fields["chronicle"] or None
        self._action -= 1
        return fields | {
            "action": self._action,
            "interaction": 0,
            "guild": self._guild,
            "campaign": self._id,
            "channel": self._channel_of(place),
        }

    def _channel_of(self, place: int) -> int:
        if place == self._home:
            return self._channel
        return place_for(self._id, self._origins.get(place, place))


def _pack(entries: list[LogEntry], version: int) -> bytes:
    return zlib.compress(
        orjson.dumps([(entry.place, _columns(entry, version)) for entry in entries]), 1
    )


def _columns(entry: LogEntry, version: int) -> dict[str, object]:
    data = entry.sentences
    if data and data.crc32 == checksum(entry.line, entry.chronicle):
        prose, line, chronicle = False, to_json(data.line), to_json(data.chronicle)
    else:
        # Prose has names to be found. A new entry with no data names nobody.
        prose = version == 1 or data is not None
        line, chronicle = one_line(entry.line), visible(entry.chronicle)
        if not prose:
            line, chronicle = to_json(line), to_json(chronicle)
    return {
        "user": entry.user,
        "at": entry.at.timestamp(),
        "private": entry.private,
        "undone": entry.undone,
        "prose": prose,
        "line": line,
        "chronicle": chronicle,
        "story": visible(entry.story) or None,
    }


def _drawable(table: Table) -> Table:
    """The last check of a file's references: every board and every wait must render."""
    for index, scene in enumerate(table.scenes.values()):
        there = table.at(scene.channel)
        try:
            for prompt in scene.waits:
                prompt_card(prompt, there)
            if scene.conflict:
                full_board(there, scene.conflict)
        except (RuleError, LookupError, StopIteration, ValueError, TypeError):
            raise DamageError(
                f"state.scenes.{index}", _("it names something that is gone")
            ) from None
    return table
