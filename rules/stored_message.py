"""A sentence as JSON. Each part is a list: its tag, then its fields in order."""

import json
from collections.abc import Callable
from dataclasses import fields
from functools import cache
from operator import attrgetter
from typing import Annotated, Any, get_type_hints

from pydantic import BeforeValidator, Field, PlainSerializer, PlainValidator, TypeAdapter
from pydantic_core import to_json as to_json_bytes

from rules import message
from rules.message import Joined, Listed, Message, Styled, Text, Thrown

_KINDS: dict[str, type[message.Node]] = {
    "_": Message,
    "person": message.Person,
    "character": message.CharacterName,
    "mention": message.Mention,
    "moment": message.Moment,
    "number": message.Number,
    "die": message.Die,
    "thrown": Thrown,
    "styled": Styled,
    "joined": Joined,
    "listed": Listed,
}
_TAGS: dict[type, str] = {kind: tag for tag, kind in _KINDS.items()}
_FIELDS = {kind: attrgetter("__class__", *(f.name for f in fields(kind))) for kind in _TAGS}
_DEPTH = 20
_THROWN = TypeAdapter(Thrown)

# An export holds Discord's ids as text.
_Id = Annotated[
    int, Field(ge=0, lt=2**63), BeforeValidator(lambda id: int(id) if isinstance(id, str) else id)
]
_BOUNDED: dict[tuple[str, str], Any] = {
    ("person", "user"): _Id,
    ("character", "player"): _Id | None,
    ("die", "symbols"): Annotated[
        tuple[str, ...] | None,
        BeforeValidator(lambda v: tuple(v) if isinstance(v, list) else v),
    ],
    ("mention", "id"): _Id,
    ("moment", "at"): Annotated[float, Field(ge=0, lt=2**35)],
    ("number", "places"): Annotated[int, Field(ge=0, le=9)],
}


def to_json(text: Text) -> str:
    """For a column, which is blank if there is nothing to say."""
    return "" if text == "" else to_json_bytes(dump(text)).decode()


def from_json(column: str | None) -> Text:
    return load(json.loads(column)) if column else ""


def weight(data: object) -> int:
    """About how much work it is to put JSON's sentences into words, repeats and all."""
    match data:
        case ["_", str(one), dict(args), str(many)]:
            template = max(len(one), len(many))
            uses = {name: max(_uses(one, name), _uses(many, name), 1) for name in args}
            return template + sum(uses[name] * weight(arg) for name, arg in args.items())
        case ["joined", str(between), list(parts)]:
            return len(between) * len(parts) + weight(parts)
        case dict() | list():
            return 1 + sum(map(weight, data.values() if isinstance(data, dict) else data))
    return 1 + len(data) if isinstance(data, str) else 1


def _uses(template: str, name: str) -> int:
    return template.count(f"{{{name}}}") + template.count(f"{{{name}}}'s")


def dump(text: Text) -> Any:
    if type(text) is str:
        return text
    if type(text) is Joined:
        parts = []
        for part in text.parts:  # Most are strings, and a comprehension would be one more call.
            parts.append(part if type(part) is str else dump(part))
        return ["joined", text.between, parts]
    if type(text) is Message:
        args = {}
        for name, arg in text.args.items():
            args[name] = dump(arg)
        return ["_", text.id, args, text.plural]
    if type(text) is int:
        return text if abs(text) < 2**63 else str(text)  # orjson writes no more than 64 bits.
    if type(text) is Listed:
        return ["listed", text.last, [dump(part) for part in text.parts]]
    if type(text) is Styled:
        return ["styled", text.style, dump(text.text)]
    if type(text) is message.Die:
        symbols = None if text.symbols is None else list(text.symbols)
        marked = text.sides, text.face, text.counts, text.mark
        return ["die", *marked, text.kind, symbols, dump(text.text)]
    if read := _FIELDS.get(type(text)):
        kind, *values = read(text)
        return [_TAGS[kind], *values]
    if hasattr(text, "label"):
        return dump(text.label)
    return str(text)


def load(data: object, depth: int = _DEPTH) -> Text:
    """Raises `ValueError` for whatever `dump` could not have made: an import is anyone's file."""
    match data:
        case str() | int() if not isinstance(data, bool):
            return data
        case ["thrown", *values]:
            return _thrown(values)
        case [str(tag), *values] if tag in _KINDS and depth:
            pairs = zip(_readers(tag), values, strict=True)
            return _KINDS[tag](*(read(value, depth - 1) for read, value in pairs))
    raise ValueError("it is not a sentence")


def replaced(text: Text, change: Callable[[Text], Text]) -> Text:
    """A copy with `change` applied to every part, innermost first."""
    match text:
        case Message(id, args, plural):
            text = Message(id, {name: replaced(arg, change) for name, arg in args.items()}, plural)
        case Joined(between, parts):
            text = Joined(between, tuple(replaced(part, change) for part in parts))
        case Listed(last, parts):
            text = Listed(last, tuple(replaced(part, change) for part in parts))
        case Styled(style, inner):
            text = Styled(style, replaced(inner, change))
    return change(text)


def _thrown(values: list[object]) -> Thrown:
    names = [field.name for field in fields(Thrown)]
    dice = _THROWN.validate_python(dict(zip(names, values, strict=True)))
    every = set(range(len(dice.faces)))
    groups = [[place for place, _trail in dice.earlier], *dict(dice.marks).values()]
    if len(groups) <= len(dice.marks) or any(len(every & set(g)) < len(g) for g in groups):
        raise ValueError("it is not a throw of dice, each marked once")
    return dice


def _parts(data: object, depth: int) -> tuple[Text, ...]:
    if not isinstance(data, list):
        raise ValueError("it is not a list of parts")
    return tuple([load(part, depth) for part in data])


def _args(data: object, depth: int) -> dict[str, Text]:
    if not isinstance(data, dict):
        raise ValueError("it is not a sentence's arguments")
    return {name: load(arg, depth) for name, arg in data.items()}


@cache
def _readers(tag: str) -> list[Callable[[object, int], Any]]:
    def checked(hint: Any) -> Callable[[object, int], Any]:
        check = TypeAdapter(hint, config={"allow_inf_nan": False}).validate_python
        return lambda value, _depth: check(value, strict=True)

    nested: dict[str, Callable[[object, int], Any]] = {"args": _args, "parts": _parts, "text": load}
    hints = get_type_hints(_KINDS[tag]).items()
    return [nested.get(name) or checked(_BOUNDED.get((tag, name), hint)) for name, hint in hints]


def _given(value: object) -> Text:
    """A model is given a sentence by a move, and its JSON by the database."""
    if type(value) is str or isinstance(value, message.Node):
        return value
    label: Text | None = getattr(value, "label", None)
    return load(value) if label is None else label


StoredText = Annotated[Text, PlainValidator(_given), PlainSerializer(dump, when_used="json")]
"""A field of a document that holds a sentence."""
