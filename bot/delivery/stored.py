"""A message that is owed, as the database holds it: blocks and sentences, in no language yet."""

from collections.abc import Callable
from typing import Any

import orjson

from bot.cards import blocks
from bot.cards.actions import ActionCall
from bot.cards.blocks import UPLOADS, Beside, Block, Divider, Kept, Marked, Row, text_of
from bot.cards.card import Button, Card, Control, Kind, Menu, Option, Ping, Style, Tone
from bot.cards.outgoing import Outgoing, Route
from rules.message import Text
from rules.stored_message import dump, load

Read = Callable[[object], Text]

_SENTENCES: dict[str, Callable[[Text], Block]] = {
    "heading": blocks.Heading,
    "arithmetic": blocks.Arithmetic,
    "small": blocks.Small,
    "quote": blocks.Quote,
    "fixed": blocks.Fixed,
}
_TAGS: dict[object, str] = {kind: tag for tag, kind in _SENTENCES.items()}
_PLAIN = ("channel", "user", "peek", "replaces", "key", "campaign", "whole", "last", "story")


def stored(message: Outgoing) -> str:
    ping, awaited = message.ping, message.awaited
    fields = {
        "route": message.route,
        "channel": message.channel,
        "user": message.user,
        "cards": [*map(_dump_card, message.cards)],
        "ping": {"users": ping.users, "roles": ping.roles},
        "awaited": {"users": awaited.users, "roles": awaited.roles},
        "peek": message.peek,
        "replaces": message.replaces,
        "key": message.key,
        "campaign": message.campaign,
        "whole": message.whole,
        "last": message.last,
        "story": message.story,
        "language": message.language,
    }
    return orjson.dumps(fields).decode()


def unstored(text: str, read: Read = load) -> Outgoing:
    fields = orjson.loads(text)
    cards = [_load_card(card, read) for card in fields["cards"]]
    ping, awaited = (
        Ping(tuple(fields[name]["users"]), tuple(fields[name]["roles"]))
        for name in ("ping", "awaited")
    )
    plain = {name: fields[name] for name in _PLAIN}
    plain["language"] = fields.get("language", "en")  # Version 0.1.0 had no other.
    return Outgoing(Route(fields["route"]), cards=cards, ping=ping, awaited=awaited, **plain)


def _dump_card(card: Card) -> dict[str, Any]:
    """Without its files."""
    lines = []
    for block in card.lines:
        if (block or block != "") and type(block) not in UPLOADS:
            lines.append(_dump_block(block))
    data = {
        "title": dump(card.title),
        "lines": lines,
        "tone": card.tone._name_,
        "controls": [*map(_dump_control, card.controls)],
        "kind": card.kind,
    }
    if card.portrait and isinstance(card.portrait, str):
        data["portrait"] = card.portrait
    if card.place:
        data["place"] = dump(card.place)
    return data


def _load_card(data: dict[str, Any], read: Read) -> Card:
    return Card(
        read(data["title"]),
        [_load_block(block, read) for block in data["lines"]],
        Tone[data["tone"]],
        [_load_control(control, read) for control in data["controls"]],
        portrait=data.get("portrait", ""),
        kind=Kind(data.get("kind", Kind.BOX)),
        place=read(data.get("place", "")),
    )


def _dump_block(block: Block) -> list[Any]:
    if tag := _TAGS.get(type(block)):
        return [tag, dump(text_of(block))]
    if type(block) is Row:
        return ["row", dump(block.name), [*map(dump, block.meters)], dump(block.about)]
    if type(block) is Beside:
        return ["beside", dump(block.text), dump(block.button), block.call.encode()]
    if type(block) is Divider:
        return ["divider"]
    if type(block) is Kept or type(block) is Marked:
        return _dump_block(block.block)
    return ["text", dump(text_of(block))]


def _load_block(data: list[Any], read: Read) -> Block:
    match data:
        case ["row", name, meters, about]:
            return Row(read(name), [*map(read, meters)], read(about))
        case ["beside", text, button, call]:
            return Beside(read(text), read(button), ActionCall.decode(call))
        case ["divider"]:
            return Divider()
    tag, said = data
    return _SENTENCES.get(tag, text_of)(read(said))


def _dump_control(control: Control) -> list[Any]:
    if isinstance(control, Button):
        return ["button", dump(control.label), control.call.encode(), control.style]
    options = [[dump(o.label), o.call.encode(), dump(o.about)] for o in control.options]
    return ["menu", dump(control.placeholder), options]


def _load_control(data: list[Any], read: Read) -> Control:
    kind, label, *rest = data
    if kind == "button":
        return Button(read(label), ActionCall.decode(rest[0]), Style(rest[1]))
    options = [Option(read(o), ActionCall.decode(call), read(about)) for o, call, about in rest[0]]
    return Menu(read(label), options)
