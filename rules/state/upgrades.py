"""Stored documents, from one schema to the next. A step edits the parsed JSON in place.

A game adds its part beside the model that changed:

    @from_schema_1("game.sheet")
    def _upgrade(fields: Fields) -> None: ...
"""

from collections.abc import Callable
from typing import Any

Fields = dict[str, Any]
Edit = Callable[[Fields], None]

_FROM_SCHEMA_1: dict[str, list[Edit]] = {}


def from_schema_1(kind: str) -> Callable[[Edit], Edit]:
    """`kind` is a variant's, at any depth, or a document's: campaign, character or scene."""

    def register(edit: Edit) -> Edit:
        _FROM_SCHEMA_1.setdefault(kind, []).append(edit)
        return edit

    return register


def _to_schema_2(key: str, fields: Fields) -> Fields:
    _edit(fields, key.partition(":")[0], _FROM_SCHEMA_1)
    return fields


def _edit(value: object, kind: object, edits: dict[str, list[Edit]]) -> None:
    """Innermost first."""
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    for part in parts:
        _edit(part, part.get("kind") if isinstance(part, dict) else None, edits)
    if isinstance(value, dict) and isinstance(kind, str):
        for edit in edits.get(kind, ()):
            edit(value)


UPGRADES: list[Callable[[str, Fields], Fields]] = [_to_schema_2]
"""Each takes a document's key and fields from one schema to the next."""
