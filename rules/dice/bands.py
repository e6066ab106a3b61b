"""A table's own outcomes for a total: `6- miss, 7-9 weak hit, 10+ strong hit`."""

import re
from itertools import pairwise
from math import inf
from typing import NamedTuple

from rules.errors import RuleError
from rules.message import _
from rules.text import clean_name, entries, fold, shorten

MOST_BANDS = 20

_N = r"([-+]?[0-9]{1,9})(?![0-9]|\.[0-9])"
_RANGE = (
    rf"(?:(<=?|>=?|≤|≥) ?)?{_N}(?:(?:-| - | ?\.\.+ ?| to ){_N}"
    r"| ?(\+|or (?:more|higher|better|above)\b)|(-| or (?:less|lower|fewer|below)\b))?"
)
_RANGE_FIRST = re.compile(rf"{_RANGE}(?: ?[:=] ?| - | |(?<=[-+])|$)(?P<name>.*)", re.I)
_NAME_FIRST = re.compile(rf"(?P<name>[^0-9<>≤≥+-].*?)(?: ?[:=] ?| )(?P<range>{_RANGE})", re.I)


class Band(NamedTuple):
    low: float
    high: float
    """Both are included, and either may be infinite."""
    name: str

    @property
    def span(self) -> str:
        return _span(self.low, self.high)


class Bands(NamedTuple):
    """Lowest first, with no gap or overlap between them. A total can lie beyond either end."""

    bands: tuple[Band, ...]

    @property
    def spelling(self) -> str:
        return ", ".join(f"{band.span}: {band.name}" for band in self.bands)

    def classify(self, total: int) -> str | None:
        return next((band.name for band in self.bands if band.low <= total <= band.high), None)


def parse_bands(text: str) -> Bands:
    parts = entries(text)
    if not 1 <= len(parts) <= MOST_BANDS:
        raise RuleError(
            _(
                "Give 1 to {most} outcomes, such as `6- miss, 7-9 weak hit, 10+ hit`.",
                most=MOST_BANDS,
            )
        )
    bands = sorted(map(_band, parts))
    for below, above in pairwise(bands):
        if above.low <= below.high:
            span = _span(above.low, min(below.high, above.high))
            raise RuleError(
                _(
                    "“{one}” and “{other}” both cover {span}.",
                    one=below.name,
                    other=above.name,
                    span=span,
                )
            )
        if above.low > below.high + 1:
            raise RuleError(
                _("No outcome covers {span}.", span=_span(below.high + 1, above.low - 1))
            )
    names: dict[str, str] = {}
    return Bands(tuple(b._replace(name=names.setdefault(fold(b.name), b.name)) for b in bands))


def _band(part: str) -> Band:
    turned = _NAME_FIRST.fullmatch(part)
    found = _RANGE_FIRST.fullmatch(f"{turned['range']}: {turned['name']}" if turned else part)
    if not found or not found["name"] or (found[1] and any(found.group(3, 4, 5))):
        raise RuleError(
            _("“{text}” needs totals and a name, as in `7-9 weak hit`.", text=shorten(part, 40))
        )
    sign, first, last, upward, downward = found.group(1, 2, 3, 4, 5)
    number, name = int(first), clean_name(found["name"])
    if downward or sign in ("<", "<=", "≤"):
        return Band(-inf, number - (sign == "<"), name)
    if upward or sign:
        return Band(number + (sign == ">"), inf, name)
    low, high = sorted((number, int(last or first)))
    return Band(low, high, name)


def _span(low: float, high: float) -> str:
    if low == -inf:
        return f"{high}-"
    if high == inf:
        return f"{low}+"
    return f"{low}" if low == high else f"{low}-{high}" if low >= 0 else f"{low}..{high}"
