"""From pasted text or an attached file to rollable tables, off the event loop."""

import asyncio
from dataclasses import replace
from pathlib import PurePath

from bot.transfer import sheet_files
from bot.uploads import MIB, require_within
from rules import roll_tables
from rules.errors import RuleError
from rules.message import _
from rules.roll_tables import Draft
from rules.text import NAME_LIMIT

FILE_LIMIT = 2 * MIB


def require_size(name: str, size: int) -> None:
    require_within(name, size, FILE_LIMIT)


async def from_text(text: str, dice: str) -> list[Draft]:
    return await asyncio.to_thread(roll_tables.read, text, dice)


async def from_file(name: str, data: bytes, dice: str = "") -> list[Draft]:
    """A table with no name of its own takes the file's."""
    if data.startswith((b"%PDF-", b"PK\3\4", b"\xd0\xcf\x11\xe0")):
        raise RuleError(
            _("{file} is not text. Save a spreadsheet as CSV, or paste the rows.", file=name)
        )
    path = PurePath(name)
    is_csv = path.suffix.lower() in (".csv", ".tsv")
    drafts = await asyncio.to_thread(
        roll_tables.read, sheet_files.text_of(name, data), dice, is_csv
    )
    stem = path.stem.replace("_", " ")[:NAME_LIMIT]
    return [replace(draft, name=draft.name or stem) for draft in drafts]
