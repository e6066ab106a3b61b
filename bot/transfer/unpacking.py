"""From an export's files to the rows of a new campaign. It may run in a process of its own."""

import secrets
import zlib
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import orjson

import rules.games  # noqa: F401  Its documents cannot be read until their game is registered.
from bot.store import schema
from bot.store.saving import document_row
from bot.transfer.files import File, json_files, parse
from rules.errors import RuleError
from rules.message import Person, _, decimal
from rules.moves.import_checks import DamageError, read_assets, read_part, read_state
from rules.moves.parking import place_for
from rules.state.documents import documents_of, is_live, key_of, newcomers, scene_key
from rules.state.export import LogEntry, Part, State, checksum
from rules.state.old_lines import Names, actor_of
from rules.state.table import Table
from rules.stored_message import to_json
from rules.text import one_line, visible

MAX_ENTRIES = 2_000_000
_PAGE_BYTES = 250_000


class Destination(NamedTuple):
    campaign: str
    guild: int
    channel: int
    at: float


class Page(NamedTuple):
    """Rows for one short transaction, packed so that a long log stays small."""

    table: str
    packed: bytes

    def rows(self) -> list[dict[str, Any]]:
        rows: list[dict[str, Any]] = orjson.loads(zlib.decompress(self.packed))
        return rows


class Unpacked(NamedTuple):
    table: dict[str, str]
    """The documents that a move would load, by key."""
    channels: list[int]
    """Of all its scenes, in the file's order."""
    rest: list[Page]


def unpack(attached: Sequence[File], to: Destination) -> Unpacked:
    export = _Export(to)
    state = export.read(attached)
    table = read_state(state, to.campaign, to.guild, to.channel, export.channel_of)
    documents = documents_of(table)
    idle = [k for k, one in documents.items() if not is_live(one) and k != scene_key(to.channel)]
    aside = [*map(documents.pop, idle), *read_assets(state)]
    named = {user for document in aside for user in newcomers(None, document)}
    rows = {
        schema.people.name: (
            {"user": user, "campaign": to.campaign, "guild": to.guild} for user in named
        ),
        schema.journal.name: export.log(table),
        schema.documents.name: (
            document_row(table.campaign, key_of(one), one, 0, to.at) for one in aside
        ),
    }
    pages = [page for name, each in rows.items() for page in _pages(name, each)]
    bodies = {key: document.model_dump_json() for key, document in documents.items()}
    return Unpacked(bodies, [*table.scenes], pages)


def _pages(table: str, rows: Iterable[dict[str, object]]) -> Iterator[Page]:
    lines = map(orjson.dumps, rows)
    for first in lines:
        page, size = [first], len(first)
        while size < _PAGE_BYTES and (line := next(lines, None)):
            page.append(line)
            size += len(line)
        yield Page(table, zlib.compress(b"[%b]" % b",".join(page), 1))


class _Export:
    def __init__(self, to: Destination) -> None:
        self._to = to
        # Discord's ids are positive, so these can be no interaction's.
        self._action = -secrets.randbits(40) * 2 * MAX_ENTRIES
        self._logs: dict[int, list[Page]] = {}
        """Each part's checked entries."""
        self._home: int | None = None
        self._origins: dict[int, int] = {}
        self._people: set[Person | None] = set()

    def read(self, files: Sequence[File]) -> State:
        parts: dict[int, Part] = {}
        entries = 0
        for attached in files:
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
                checked = (_columns(entry, part.version) for entry in log)
                self._logs[part.part] = [*_pages(schema.journal.name, checked)]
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
        returning = (place for place, id in first.channels.items() if id == self._to.channel)
        self._home = next(returning, first.home)
        return first.state

    def log(self, table: Table) -> Iterator[dict[str, object]]:
        characters = {who.name: who.label for who in table.characters.values()}
        names = Names(filter(None, self._people), characters)
        for _part, pages in sorted(self._logs.items()):
            for page in pages:
                yield from (self._row(names, fields) for fields in page.rows())

    def _row(self, names: Names, fields: dict[str, Any]) -> dict[str, object]:
        place = fields.pop("place")
        if fields.pop("prose"):
            fields["line"] = to_json(names.marked(fields["line"]))
            fields["chronicle"] = to_json(names.chronicle(fields["chronicle"]))
        fields["chronicle"] = fields["chronicle"] or None
        self._action -= 1
        return fields | {
            "action": self._action,
            "interaction": 0,
            "guild": self._to.guild,
            "campaign": self._to.campaign,
            "channel": self.channel_of(place),
        }

    def channel_of(self, place: int) -> int:
        if place == self._home:
            return self._to.channel
        return place_for(self._to.campaign, self._origins.get(place, place))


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
        "place": entry.place,
        "user": entry.user,
        "at": entry.at.timestamp(),
        "private": entry.private,
        "undone": entry.undone,
        "prose": prose,
        "line": line,
        "chronicle": chronicle,
        "story": visible(entry.story) or None,
    }
