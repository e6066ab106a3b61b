"""A message that is owed, as the database holds it: blocks and sentences, in no language yet."""

from collections.abc import Callable
from typing import Any

import orjson

from bot.cards.actions import ActionCall
from bot.cards.blocks import Arithmetic, Block, Fixed, Quote, Small, text_of
from bot.cards.card import Button, Card, Control, Menu, Option, Ping, Style, Tone
from bot.cards.outgoing import Outgoing, Route
from rules.message import Text
from rules.stored_message import dump, load

_BLOCKS: dict[str, Callable[[Text], Block]] = {
    "arithmetic": Arithmetic,
    "small": Small,
    "quote": Quote,
    "fixed": Fixed,
}
_TAGS: dict[object, str] = {kind: tag for tag, kind in _BLOCKS.items()}
_PLAIN = ("channel", "user", "peek", "replaces", "key", "campaign", "whole", "last", "story")


def stored(message: Outgoing) -> str:
    fields = {name: getattr(message, name) for name in (*_PLAIN, "route", "ping", "awaited")}
    fields["cards"] = [
        {
            "title": dump(card.title),
            "lines": [
                [_TAGS.get(type(b), "text"), dump(text_of(b))] for b in card.lines if b != ""
            ],
            "tone": card.tone.name,
            "controls": [*map(_dump_control, card.controls)],
        }
        for card in message.cards
    ]
    return orjson.dumps(fields).decode()


def unstored(text: str, read: Callable[[object], Text] = load) -> Outgoing:
    fields = orjson.loads(text)
    cards = [
        Card(
            read(card["title"]),
            [_BLOCKS.get(tag, text_of)(read(said)) for tag, said in card["lines"]],
            Tone[card["tone"]],
            [_load_control(control, read) for control in card["controls"]],
        )
        for card in fields["cards"]
    ]
    ping, awaited = (
        Ping(tuple(fields[name]["users"]), tuple(fields[name]["roles"]))
        for name in ("ping", "awaited")
    )
    plain = {name: fields[name] for name in _PLAIN}
    return Outgoing(Route(fields["route"]), cards=cards, ping=ping, awaited=awaited, **plain)


def _dump_control(control: Control) -> list[Any]:
    if isinstance(control, Button):
        return ["button", dump(control.label), control.call.encode(), control.style]
    options = [[dump(o.label), o.call.encode(), dump(o.about)] for o in control.options]
    return ["menu", dump(control.placeholder), options]


def _load_control(data: list[Any], read: Callable[[object], Text]) -> Control:
    kind, label, *rest = data
    if kind == "button":
        return Button(read(label), ActionCall.decode(rest[0]), Style(rest[1]))
    options = [Option(read(o), ActionCall.decode(call), read(about)) for o, call, about in rest[0]]
    return Menu(read(label), options)
