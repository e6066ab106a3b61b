"""A spreadsheet's rows: CSV with any of the usual separators, or a Markdown table."""

import csv
import re
from collections.abc import Callable
from io import StringIO
from itertools import pairwise
from typing import NamedTuple

from rules.errors import RuleError
from rules.message import _
from rules.roll_tables.rows import SPAN, Listing, left_out, ranged, weighed
from rules.text import fold, quoted

_SEPARATORS = "\t|;,"
_SAMPLE = 50
"""The lines by which the columns are told apart."""
_HINT = re.compile(r"\Asep=.\n")
# A spreadsheet is kept from making a date of a range by `'1-4` or `="1-4"`.
_SPAN = re.compile(rf"""(?:'|=")?{SPAN}(?:[.,]0+|\.)?"?""")
_NUMBERED = re.compile(rf"{SPAN}[.:)]? ")
_DATE = re.compile(
    r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4}.*|\d\d?/\d\d?|\d\d?[-. ]+[a-z]{3}\b\S*|[a-z]{3}[- ]\d\d?", re.I
)
_DICE = re.compile(r"\d{0,2}d(?:\d+|%)(?:\+\d+(?:d\d+)?)?")
_RULE = re.compile(r"(?::?-++:?)*+")
_ROLLS = {"range", "roll", "die", "dice", "die roll", "dice roll", "#", "no", "no.", "number"}
_LOWS, _HIGHS = {"min", "low", "from"}, {"max", "high", "to"}
_WEIGHTS = {"weight", "weights", "chance", "frequency"}
_TOTALS = {"total", "sum"}
_TEXTS = {"text", "result", "results", "entry", "name", "item", "description", "outcome"}


class _Line(NamedTuple):
    number: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def text(self, *without: int | None) -> str:
        return ", ".join([c for at, c in enumerate(self.cells) if c and at not in without])


class _Layout(NamedTuple):
    numbers: int
    """The column of the ranges or weights."""
    highs: int | None = None
    weights: bool = False
    header: int = -1


def read_columns(text: str, is_csv: bool) -> Listing | None:
    """None if it has no column of numbers, and no file's name says that it is CSV."""
    text = _HINT.sub("", text)
    start = "\n".join(text.lstrip("\n").split("\n", _SAMPLE)[:_SAMPLE])
    samples = {mark: _lines(start, mark) for mark in _SEPARATORS if mark in start}
    for separator, sample in samples.items():
        if layout := _layout(sample):
            return _listing(_lines(text, separator), layout)
    if not is_csv:
        return None
    # A row's own commas come back as they were, so they need no quotes.
    whole = (m for m, lines in samples.items() if all(len(one.cells) > 1 for one in lines))
    lines = _lines(text, next(whole, ","))
    if any(_SPAN.match(line.cells[0]) for line in lines) and len(lines[0].cells) == 1:
        return None
    header = next((at for at, line in enumerate(lines[:5]) if _is_header(line)), -1)
    listing = weighed((1, line.text()) for line in lines[header + 1 :])
    listing.notes += left_out(line.text() for line in lines[: header + 1])
    return listing


def _lines(text: str, separator: str) -> list[_Line]:
    reader = csv.reader(StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        lines = [
            _Line(reader.line_num, [" ".join(cell.split()) for cell in cells]) for cells in reader
        ]
    except csv.Error:
        raise RuleError(
            _(
                "A cell runs on too long at line {line}. Look for an unclosed quote.",
                line=reader.line_num,
            )
        ) from None
    lines = [one for one in lines if not _RULE.fullmatch("".join(one.cells))]
    margin = min((next(at for at, c in enumerate(one.cells) if c) for one in lines), default=0)
    return [_Line(one.number, one.cells[margin:]) for one in lines] if margin else lines


def _layout(lines: list[_Line]) -> _Layout | None:
    for at, line in enumerate(lines[:5]):
        if len(line.cells) > 1 and (named := _by_header(line)):
            return named._replace(header=at)

    def mostly(holds: Callable[[_Line], object]) -> bool:
        return 2 * sum(bool(holds(line)) for line in lines) > len(lines)

    def has_numbers(column: int) -> bool:
        return mostly(lambda one: _is_number(one.cell(column)) and one.text(column))

    if has_numbers(0):
        return _Layout(0, 1 if _has_both_ends(lines) else None)
    last = max((at for one in lines for at, cell in enumerate(one.cells) if cell), default=0)
    if last and has_numbers(last) and not mostly(lambda one: _is_prose(one, last)):
        return _Layout(last, weights=all(_is_whole(one.cell(last)) for one in lines[1:]))
    return None


def _has_both_ends(lines: list[_Line]) -> bool:
    """Whether the first two columns are each row's lowest and highest roll."""
    spans = (_SPAN.fullmatch("-".join(one.cells[:2])) for one in lines if one.text(0, 1))
    ends = [(int(span["low"]), int(span["high"])) for span in spans if span and span["high"]]
    return len(ends) > 1 and all(high + 1 == low for (_a, high), (low, _b) in pairwise(ends))


def _is_prose(line: _Line, last: int) -> bool:
    """In `A purse of 1,000` and `1-3 Gold, 20`, the comma parts no columns."""
    thousands = line.cell(last - 1)[-1:].isdecimal() and len(line.cell(last)) == 3
    return thousands or bool(_NUMBERED.match(line.cell(0)))


def _by_header(line: _Line) -> _Layout | None:
    names = [fold(cell).strip("*: ") for cell in line.cells]

    def column(words: set[str]) -> int | None:
        return next((at for at, name in enumerate(names) if name in words), None)

    low, high, weight = column(_LOWS), column(_HIGHS), column(_WEIGHTS)
    if low is not None and high is not None:
        return _Layout(low, high)
    dice = set(filter(_DICE.fullmatch, names[:1])) if line.number == 1 or column(_TEXTS) else set()
    if (roll := column(_ROLLS | dice)) is not None:
        return _Layout(roll)
    return None if weight is None else _Layout(weight, weights=True)


def _listing(lines: list[_Line], layout: _Layout) -> Listing:
    column, rows = layout.numbers, list[tuple[re.Match[str], str]]()
    start = layout.header + 1 or next(
        i for i, one in enumerate(lines) if _is_number(one.cell(column))
    )
    for line in lines[start:]:
        cell, text = line.cell(column), line.text(column, layout.highs)
        if layout.highs is not None and line.cell(layout.highs):
            cell = f"{cell}-{line.cell(layout.highs)}"
        if not cell and rows and not layout.weights:
            rows[-1] = rows[-1][0], f"{rows[-1][1]} {text}"
        else:
            rows.append((_span(line, cell, layout.weights), text))
    # With no header to say so, numbers that repeat can only be weights.
    lows = [span["low"] for span, _text in rows if not span["high"]]
    repeats = layout.header < 0 and len(lows) == len(rows) and 4 * len(set(lows)) <= 3 * len(lows)
    if layout.weights or repeats:
        listing = _without_total([(int(span["low"]), text) for span, text in rows])
        listing.notes += [_("Its numbers are read as weights.")] * (layout.header < 0)
    else:
        listing = ranged(rows)
        named = (fold(line.cell(column)).strip("*: ") for line in lines[:start])
        listing.dice = next(filter(_DICE.fullmatch, named), "")
    listing.notes += left_out(
        one.text() for at, one in enumerate(lines[:start]) if at != layout.header
    )
    return listing


def _without_total(weights: list[tuple[int, str]]) -> Listing:
    match weights:
        case [*rest, (total, text)] if fold(text).strip(":") in _TOTALS:
            if total == sum(weight for weight, _text in rest):
                listing = weighed(rest)
                listing.notes.append(_("Its last line is left out, as the total of the weights."))
                return listing
    return weighed(weights)


def _span(line: _Line, cell: str, is_weight: bool) -> re.Match[str]:
    if (span := _SPAN.fullmatch(cell)) and not (is_weight and span["high"]):
        return span
    where = {"line": line.number, "cell": quoted(cell)}
    if is_weight:
        raise RuleError(_("Line {line}: a weight is a whole number, not {cell}.", **where))
    if _DATE.fullmatch(cell):
        raise RuleError(
            _(
                "Line {line}: {cell} looks like a range that a spreadsheet made into a date. "
                "Format that column as text, and type the ranges again.",
                **where,
            )
        )
    raise RuleError(_("Line {line}: {cell} is not a number, or a range such as 1-4.", **where))


def _is_number(cell: str) -> bool:
    return bool(_SPAN.fullmatch(cell) or _DATE.fullmatch(cell))


def _is_whole(cell: str) -> bool:
    return bool((span := _SPAN.fullmatch(cell)) and not span["high"])


def _is_header(line: _Line) -> bool:
    return all(fold(cell) in _TEXTS for cell in line.cells if cell)
