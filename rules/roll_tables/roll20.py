"""The text that Roll20's TableExport script writes. It may hold several tables."""

import re

from rules.errors import RuleError
from rules.message import _
from rules.roll_tables.rows import Listing, weighed
from rules.text import one_line, quoted

_COMMAND = re.compile(r"(?<!\S)!import-table(-item)?(?=\s)", re.I)
# A phone makes one long dash of two hyphens.
_FIELD = re.compile(r" --")
_PHONE_FIELD = re.compile(r" [—–]")
_DASHES = re.compile(r"<%%-%%>|\[TABLEEXPORT:ESCAPE\]")
_CODE = re.compile(r"<%%([0-9]{1,5})%%>")
_OTHER_TABLE = re.compile(r"\[\[ ?1?t\[([^\[\]]+)\] ?\]\]")


def is_roll20(text: str) -> bool:
    return bool(_COMMAND.search(text))


def read_roll20(text: str) -> list[Listing]:
    _before, *pieces = _COMMAND.split(text)
    items: dict[str, list[tuple[int, str]]] = {}
    hidden = set()
    for is_item, rest in zip(pieces[::2], pieces[1::2], strict=True):
        line = f" {one_line(rest)}"
        fields = (_FIELD if _FIELD.match(line) else _PHONE_FIELD).split(line)[1:]
        name, said, weight, *_image = [*map(_unescaped, fields), "", "", ""]
        rows = items.setdefault(name, [])
        if not is_item:
            hidden |= {name} if said.lower() == "hide" else set()
        elif said and re.fullmatch("[0-9]{0,9}", weight):
            rows.append((int(weight or 1), _OTHER_TABLE.sub(r"{\1}", said)))
        else:
            raise RuleError(
                _(
                    "The item {item} needs its text, then a whole number as its weight.",
                    item=quoted(line, 80),
                )
            )
    listings = {name: weighed(rows) for name, rows in items.items()}
    for name, listing in listings.items():
        listing.name, listing.hidden = name, name in hidden
    return list(listings.values())


def _unescaped(field: str) -> str:
    return one_line(_CODE.sub(lambda code: chr(int(code[1])), _DASHES.sub("--", field)))
