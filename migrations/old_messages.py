"""The messages that version 0.1.0 left owed, from Discord's JSON to cards."""

import json
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

import sqlalchemy as sa

from migrations.old_log import names_in, sentence
from rules.message import Text
from rules.stored_message import dump

_owed = sa.table("owed", *map(sa.column, ("action", "number", "guild", "campaign", "parcel")))
_long_calls = sa.table("long_calls", sa.column("id"), sa.column("body"))

_HEADING = re.compile(r"(?:(?P<symbol>[^\w\s*]+) )?\*\*(?P<title>(?:\\.|[^\\*])+)\*\*(?:\n|$)")
_LINES = re.compile(
    r"```\w*\n(?P<fixed>(?s:.*?))\n?```|-# (?P<small>.+)|> (?P<quote>.*)|(?P<text>.+)"
)
_TONES = {
    0xF1C40F: "GREAT",
    0x2ECC71: "GOOD",
    0xE67E22: "MIXED",
    0xE74C3C: "BAD",
    0x8E1B1B: "DIRE",
    0x9B59B6: "HIDDEN",
    0x5865F2: "WAIT",
}

Marked = Callable[[str], Text]


def convert(connection: sa.Connection) -> None:
    if not (rows := connection.execute(sa.select(_owed)).all()):
        return
    calls = {row.id: row.body for row in connection.execute(sa.select(_long_calls))}
    places = {(row.guild, row.campaign) for row in rows}
    names = {place: names_in(connection, *place).marked for place in places}
    for row in rows:
        # The sweep logs and drops one that nobody can read.
        with suppress(ValueError, KeyError, TypeError):
            new = _message(
                json.loads(row.parcel), row.campaign, names[row.guild, row.campaign], calls
            )
            that = _owed.c.action == row.action, _owed.c.number == row.number
            text = json.dumps(new, ensure_ascii=False, separators=(",", ":"))
            connection.execute(sa.update(_owed).where(*that).values(parcel=text))


def _message(
    old: dict[str, Any], campaign: str | None, marked: Marked, calls: Mapping[str, str]
) -> dict[str, Any]:
    key = old["updates"] if campaign and old["route"] == "table" else ""
    controls = [_control(one, marked, calls) for row in old["rows"] for one in row["components"]]
    return {
        **{name: old[name] for name in ("route", "channel", "user", "peek")},
        "cards": [_card(old["text"], old["colour"], marked) | {"controls": controls}],
        "ping": {"users": old["users"], "roles": old["roles"]},
        "awaited": {"users": [], "roles": []},
        "replaces": old["slot"],
        "key": key,
        "campaign": key and campaign,
        "whole": bool(key),
        "last": False,
        "story": "",
    }


def _card(text: str, colour: int, marked: Marked) -> dict[str, Any]:
    heading = _HEADING.match(text)
    lines = [
        [kind, dump(line[kind] if kind == "fixed" else sentence(line[kind], marked))]
        for line in _LINES.finditer(text, heading.end() if heading else 0)
        if (kind := line.lastgroup)
    ]
    return {
        "title": dump(sentence(heading["title"], marked)) if heading else "",
        "lines": lines,
        "tone": _TONES.get(colour, "ROLL" if heading and heading["symbol"] else "PLAIN"),
    }


def _control(old: dict[str, Any], marked: Marked, calls: Mapping[str, str]) -> list[Any]:
    if "options" not in old:
        id = old["custom_id"]
        return ["button", dump(marked(old["label"])), calls.get(id, id), old["style"]]
    options = [
        [dump(marked(o["label"])), calls.get(o["value"], o["value"]), o.get("description", "")]
        for o in old["options"]
    ]
    return ["menu", old["placeholder"], options]
