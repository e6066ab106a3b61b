"""From an attached file to a character or stat blocks."""

import json
from collections.abc import Callable
from functools import partial
from io import BytesIO
from typing import Any, TypeVar

from bot.transfer.apart import Apart
from bot.uploads import MIB, require_within
from rules.errors import RuleError
from rules.message import _
from rules.sheets import d20
from rules.sheets.d20.imports import unknown

T = TypeVar("T")

FILE_LIMIT = 10 * MIB
SECONDS = 20
MEMORY = 512 * MIB
"""Held to on Linux. Elsewhere the limits of size and time, and pypdf's own, are the only ones."""


class SheetFiles:
    def __init__(self, seconds: float = SECONDS, memory: int = MEMORY) -> None:
        self._apart = Apart(seconds, memory)

    async def character(self, name: str, data: bytes) -> d20.Found:
        return await self._read(character, name, data)

    async def stat_blocks(self, name: str, data: bytes) -> list[d20.Found]:
        return await self._read(stat_blocks, name, data)

    async def _read(self, reader: Callable[[str, bytes], T], name: str, data: bytes) -> T:
        require_size(name, len(data))
        too_much = _(
            "{file} takes too much time or memory to read. Export it again, or type its numbers.",
            file=name,
        )
        return await self._apart.run(partial(reader, name, data), too_much)


def require_size(name: str, size: int) -> None:
    require_within(name, size, FILE_LIMIT)


def character(name: str, data: bytes) -> d20.Found:
    if b"%PDF-" in data[:1024]:
        return d20.from_fields(name, _form_fields(name, data))
    try:
        return d20.from_json(name, json.loads(data))
    except json.JSONDecodeError as error:
        if not error.doc.lstrip().startswith("{"):
            raise unknown(name) from None
        raise RuleError(
            _(
                "{file} is not valid JSON at line {line}, column {column}. Save it again, whole.",
                file=name,
                line=error.lineno,
                column=error.colno,
            )
        ) from None
    except UnicodeDecodeError:
        raise (_not_text(name) if data.startswith(b"{") else unknown(name)) from None
    except (ValueError, RecursionError):
        raise unknown(name) from None


def stat_blocks(name: str, data: bytes) -> list[d20.Found]:
    if data.startswith(b"%PDF-"):
        raise _not_text(name)
    return d20.read_blocks(text_of(name, data))


def text_of(name: str, data: bytes) -> str:
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        raise _not_text(name) from None


def _form_fields(name: str, data: bytes) -> dict[str, str]:
    """From the pages' widgets, as D&D Beyond's PDF has no form to list them."""
    from pypdf import PdfReader  # Only the child needs it, and it is slow to load.

    fields: dict[str, str] = {}
    try:
        for page in PdfReader(BytesIO(data)).pages:
            for reference in page.annotations or ():
                widget: Any = reference.get_object()
                if not isinstance(widget, dict) or widget.get("/Subtype") != "/Widget":
                    continue
                if "/T" not in widget and "/Parent" in widget:
                    widget = widget["/Parent"]
                key, value = (widget[k] if k in widget else "" for k in ("/T", "/V"))  # noqa: SIM401
                if not fields.get(str(key)):
                    fields[str(key)] = str(value) if isinstance(value, str) else ""
    except MemoryError:
        raise
    except Exception:  # On a damaged file, pypdf raises errors of every kind.
        raise RuleError(
            _("{file} is damaged, or needs a password. Export it again.", file=name)
        ) from None
    return fields


def _not_text(name: str) -> RuleError:
    return RuleError(
        _("{file} is not text in UTF-8. Save it as that, and attach it again.", file=name)
    )
