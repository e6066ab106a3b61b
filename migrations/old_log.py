"""The log of version 0.1.0, from Markdown to sentences that read the same."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any

import sqlalchemy as sa

from rules import message
from rules.message import CharacterName, Mention, Moment, Text, joined
from rules.state.old_lines import Names, actor_of
from rules.stored_message import to_json

_PAGE = 2000
_INNER = r"(?:\\.|[^\\])+?"
_MARKS = re.compile(
    r"\\.|`(?P<code>[^`]+)`|<(?P<kind>@&|@|#)(?P<id>\d{1,19})>|<t:(?P<at>\d{1,10})(?::\w)?>"
    rf"|\*\*(?P<bold>{_INNER})\*\*|~~(?P<struck>{_INNER})~~|\|\|(?P<spoiler>{_INNER})\|\|"
    rf"|\*(?P<italic>{_INNER})\*"
)
_KINDS: dict[str, Any] = {"@": "user", "@&": "role", "#": "channel"}

_SHARED = ("id", "guild", "campaign", "user", "line")
_journal = sa.table("journal", *map(sa.column, (*_SHARED, "chronicle")))
_undo = sa.table("undo", *map(sa.column, _SHARED))
_documents = sa.table("documents", *map(sa.column, ("campaign", "key", "body")))


def convert(connection: sa.Connection) -> None:
    places = sa.select(_journal.c.guild, _journal.c.campaign).distinct()
    places_too = sa.select(_undo.c.guild, _undo.c.campaign)
    for guild, campaign in connection.execute(places.union(places_too)).all():
        names = names_in(connection, guild, campaign)
        for table in (_journal, _undo):
            for page in _pages(connection, table, guild, campaign):
                update = sa.update(table).where(
                    table.c.id == sa.bindparam("row", type_=sa.BigInteger)
                )
                connection.execute(update, [_converted(row, names) for row in page])


def names_in(connection: sa.Connection, guild: int | None, campaign: str | None) -> Names:
    """Read from the log as 0.1.0 wrote it, so before `convert`."""
    # Outside a campaign a line is one person's own, and goes whole when they erase.
    pages = _pages(connection, _journal, guild, campaign) if campaign else ()
    people = {actor_of(row.user, _bare(row.line)) for page in pages for row in page}
    return Names(filter(None, people), _characters(connection, campaign))


def sentence(markdown: str, marked: Callable[[str], Text]) -> Text:
    parts: list[Text] = []
    done = 0
    for mark in _MARKS.finditer(markdown):
        if (kind := mark.lastgroup) is None:
            continue
        parts.append(marked(_unescaped(markdown[done : mark.start()])))
        done = mark.end()
        if kind == "id":
            parts.append(Mention(_KINDS[mark["kind"]], int(mark[kind])))
        elif kind == "at":
            parts.append(Moment(float(mark[kind])))
        else:
            inner = mark[kind] if kind == "code" else sentence(mark[kind], marked)
            parts.append(getattr(message, kind)(inner))
    return joined("", [*parts, marked(_unescaped(markdown[done:]))])


def _converted(row: sa.Row[Any], names: Names) -> dict[str, object]:
    line = sentence(re.sub(r"(?m)(^| · )(?:-# |> )", r"\1", row.line), names.marked)
    columns = {"row": row.id, "line": to_json(line)}
    if "chronicle" in row._fields:
        columns["chronicle"] = to_json(names.chronicle(row.chronicle or "")) or None
    return columns


def _pages(
    connection: sa.Connection, table: sa.TableClause, guild: int | None, campaign: str | None
) -> Iterator[Sequence[sa.Row[Any]]]:
    query = sa.select(table).where(table.c.guild == guild, table.c.campaign == campaign)
    query, after = query.order_by(table.c.id).limit(_PAGE), 0
    while page := connection.execute(query.where(table.c.id > after)).all():
        yield page
        after = page[-1].id


def _characters(connection: sa.Connection, campaign: str | None) -> dict[str, Text]:
    bodies = sa.select(_documents.c.body).where(
        _documents.c.campaign == campaign, _documents.c.key.startswith("character:")
    )
    found: dict[str, Text] = {}
    for body in connection.scalars(bodies):
        with suppress(ValueError, KeyError, TypeError):  # A damaged one must not stop the upgrade.
            who = json.loads(body)
            player = who["owner"] if who["side"] == "party" else None
            if player or who["name"] not in found:
                found[who["name"]] = CharacterName(who["id"], who["name"], player)
    return found


def _bare(markdown: str) -> str:
    return _unescaped(markdown.replace("**", ""))


def _unescaped(markdown: str) -> str:
    return re.sub(r"\\(.)", r"\1", markdown).replace("@\u200b", "@")
