"""A list as a book prints it: `01-05 Goblins`, `1. Goblins`, or bare lines."""

import re
from itertools import pairwise

from rules.message import _
from rules.roll_tables.rows import SPAN, Listing, left_out, ranged, times, weighed

_NUMBERED = re.compile(
    rf"{SPAN}(?P<mark> ?[.:)=](?!\d)| [-–—](?= ))?(?:(?(mark) ?| )|$)(?P<text>.*)"
)
_IN_A_RUN = re.compile(rf"(?<!\S){SPAN}[.:)]? ")
_HEADING = re.compile(
    r"[#* ]*(?P<dice>\d{0,2}d(?:\d+|%)(?:\+\d+(?:d\d+)?)?)(?!\w)[*:.]* ?(?P<name>.*)", re.I
)
_BULLET = re.compile(r"^[-*•–·] ")
# Inline dice, the names of other tables and quotations keep their commas.
_QUOTATION = r'(?<![^\s,;|])["“][^"“”]{1,200}+["”](?!\w)'
_PIECE = (
    rf"(?:{_QUOTATION}|"
    + r"\[\[[^\]]{0,200}+\]\]|\{[^{}]{0,80}+\}|\([^()]{0,200}+\)|(?<=\d),(?=\d{3}\b)|[^%s])+"
)


def read_list(lines: list[str]) -> Listing:
    """`lines` are clean, and none is blank."""
    lines = [_BULLET.sub("", line) for line in lines]
    heading = _HEADING.fullmatch(lines[0])
    numbered = _numbered(lines, headed=bool(heading))
    # In a bare list, `2d4 wolves` may as well be the first row.
    if heading and (numbered or re.fullmatch(f"1?d{len(lines) - 1}", heading["dice"], re.I)):
        listing = _ranged(lines, numbered, 1) if numbered else _bare(lines[1:])
        listing.name = heading["name"].strip("*# ")
        listing.dice = heading["dice"] if numbered else ""
        return listing
    return _ranged(lines, numbered, 0) if numbered else _bare(lines)


def unflattened(line: str) -> list[str]:
    """The rows of a list that was typed on one line, or lost its breaks in a command's option."""
    if len(pieces := split(line, ";|")) > 1:
        return pieces
    pieces = split(line, ",")
    if len(pieces) > 1 and all(map(_NUMBERED.fullmatch, pieces)):
        return pieces
    starts, top = list[int](), 0
    for span in _IN_A_RUN.finditer(line):
        low = int(span["low"]) or 100
        if starts:
            follows = low == top + 1 or bool(span["high"] and low >= top)
        else:
            follows = span.start() == 0 or (low <= 3 and bool(_HEADING.match(line)))
        if follows:
            starts.append(span.start())
            top = int(span["high"] or span["low"])
    if len(starts) < 2:
        return pieces
    return [row for a, b in pairwise([0, *starts, len(line)]) if (row := line[a:b].strip(" ,"))]


def split(line: str, marks: str) -> list[str]:
    if re.fullmatch(_QUOTATION, line) and len(inside := split(line[1:-1], marks)) > 1:
        return inside
    return [piece for found in re.findall(_PIECE % marks, line) if (piece := found.strip())]


def _numbered(lines: list[str], headed: bool) -> dict[int, re.Match[str]]:
    """By line, if their numbers are rolls. In `10 gold` and `3 goblins` they are not."""
    found = {at: span for at, line in enumerate(lines) if (span := _NUMBERED.fullmatch(line))}
    if sum(bool(span["under"]) for span in found.values()) > 1:  # As in `1- Goblins`, `2- Orcs`.
        found = {at: span for at, span in found.items() if not span["under"]}
    spans = list(found.items())
    for (_a, before), (at, span), (_b, after) in zip(spans, spans[1:], spans[2:], strict=False):
        if _follows(before, after) and not (_is_marked(span) or _follows(before, span)):
            del found[at]  # A row was wrapped just before a number.
    if not found:
        return {}
    most, rows = 2 * len(found) > len(lines) - headed, list(found.values())
    if rows[0]["over"]:
        rows.reverse()
    marked, steps = sum(map(_is_marked, rows)), sum(_follows(*pair) for pair in pairwise(rows))
    in_order = 2 * marked >= len(rows) or 2 * steps >= max(len(rows) - 1, 1) or (headed and most)
    return found if in_order and (most or (len(rows) > 1 and int(rows[0]["low"]) <= 1)) else {}


def _is_marked(span: re.Match[str]) -> bool:
    return bool(span["high"] or span["mark"])


def _follows(before: re.Match[str], span: re.Match[str]) -> bool:
    return int(span["low"]) == int(before["high"] or before["low"]) + 1


def _ranged(lines: list[str], numbered: dict[int, re.Match[str]], skipped: int) -> Listing:
    """A line with no number continues the row above it."""
    listing = ranged(
        (numbered[at], " ".join([numbered[at]["text"], *lines[at + 1 : end]]).strip())
        for at, end in pairwise([*numbered, len(lines)])
    )
    listing.notes += left_out(lines[skipped : min(numbered)])
    return listing


def _bare(lines: list[str]) -> Listing:
    weights = [(1, line[1:-1]) if _is_quoted(line) else times(line) for line in lines]
    listing = weighed(weights)
    if any(weight != 1 for weight, _text in weights):
        listing.notes.append(
            _("A number such as x3 is read as a weight. Put a row in quotes to keep it as text.")
        )
    return listing


def _is_quoted(line: str) -> bool:
    return line[0] in '"“' and line[-1] in '"”' and times(line[1:-1])[0] != 1
