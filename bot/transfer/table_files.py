"""From pasted text or an attached file to rollable tables, off the event loop."""

import asyncio
from dataclasses import replace
from functools import partial
from pathlib import PurePath

from bot.transfer import sheet_files
from bot.transfer.apart import Apart, too_much
from bot.uploads import MIB, require_within
from rules import roll_tables
from rules.errors import RuleError
from rules.message import _
from rules.roll_tables import Draft
from rules.text import NAME_LIMIT

FILE_LIMIT = 2 * MIB
_SMALL = MIB // 8
"""Room for one full table."""


def require_size(name: str, size: int) -> None:
    require_within(name, size, FILE_LIMIT)


class TableFiles:
    def __init__(self) -> None:
        self._apart = Apart(sheet_files.SECONDS, sheet_files.MEMORY)

    async def from_text(self, text: str, dice: str) -> list[Draft]:
        return await asyncio.to_thread(roll_tables.read, text, dice)

    async def from_file(self, name: str, data: bytes, dice: str = "") -> list[Draft]:
        job = partial(drafts_in, name, data, dice)
        return await self._apart.run(job, too_much(name), small=len(data) < _SMALL)


def drafts_in(name: str, data: bytes, dice: str) -> list[Draft]:
    """A table with no name of its own takes the file's."""
    if data.startswith((b"%PDF-", b"PK\3\4", b"\xd0\xcf\x11\xe0")):
        raise RuleError(
            _("{file} is not text. Save a spreadsheet as CSV, or paste the rows.", file=name)
        )
    path = PurePath(name)
    is_csv = path.suffix.lower() in (".csv", ".tsv")
    drafts = roll_tables.read(sheet_files.text_of(name, data), dice, is_csv)
    stem = path.stem.replace("_", " ")[:NAME_LIMIT]
    return [replace(draft, name=draft.name or stem) for draft in drafts]
