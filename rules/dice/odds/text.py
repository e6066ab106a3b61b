"""Odds in words, and as a chart that fits a phone."""

from bisect import bisect_left
from itertools import accumulate

from rules.dice.odds.chances import Odds
from rules.message import Text, _, decimal, dotted, joined, ngettext, percent, spaced

ROWS, COLUMNS = 14, 27
_TAIL = 0.002  # rarer totals at each end share the first and last row
_RARE = 0.001
_ANY = "..."  # holds the place of the word for a row with every total
_EIGHTHS = " ▏▎▍▌▋▊▉"


def contest(roll: str, rival: str) -> Text:
    return _("{roll} against {rival}", roll=roll, rival=rival) if rival else roll


def describe(odds: Odds) -> list[Text]:
    """The figures as lines: the answer to the question first, and the method last."""

    def rough(figure: Text) -> Text:
        return figure if odds.exact else _("about {figure}", figure=figure)

    named = [
        _("{outcome}: {chance}", outcome=name or _("no outcome"), chance=rough(to_a_tenth(chance)))
        for name, chance in odds.outcomes.items()
    ]
    lines: list[Text] = [dotted(*named)] if named else []
    if odds.chance is not None:
        lines.append(_("Success: {chance}", chance=rough(to_a_tenth(odds.chance))))
    if odds.any_success is not None:
        lines.append(
            _("At least one success: {chance}", chance=rough(to_a_tenth(odds.any_success)))
        )
    if versus := odds.versus:
        win, tie, lose = map(to_a_tenth, (versus.win, versus.tie, versus.lose))
        lines.append(_("Wins {win}, ties {tie}, loses {lose}", win=rough(win), tie=tie, lose=lose))
    mean, spread = (decimal(round(figure, 2) + 0, 2) for figure in (odds.mean, odds.spread))
    lines.append(_("Mean {mean}, spread (SD) {spread}", mean=rough(mean), spread=spread))
    low, median, high = _quantiles(odds, 0.05, 0.5, 0.95)
    if low < high:
        lines.append(
            _(
                "Median {median}; at least 9 rolls in 10 are from {low} to {high}",
                median=median,
                low=low,
                high=high,
            )
        )
    return [*lines, _method(odds)]


def _method(odds: Odds) -> Text:
    if not odds.exact:
        return ngettext(
            "Estimated from {rolls} roll: exact odds would take too long",
            "Estimated from {rolls} rolls: exact odds would take too long",
            odds.samples,
            rolls=decimal(odds.samples),
        )
    if odds.open_ended:
        return _("Exact, but for explosions rarer than 1 in a trillion")
    totals = odds.distribution
    return _("Exact; lowest {low}, highest {high}", low=min(totals), high=max(totals))


def to_a_tenth(chance: float) -> Text:
    """To a tenth, unless that is 0."""
    if 0 < chance < _RARE or 1 - _RARE < chance < 1:
        return percent(chance, 1)
    rounded = round(chance * 100, 1)
    return percent(round(rounded / 100, 3), 0 if rounded.is_integer() else 1)


def chart(odds: Odds) -> Text:
    """A bar chart for a fixed-width font."""
    rows = _rows(odds)
    width, tallest = max(len(row[0]) for row in rows), max(row[1] for row in rows)
    room = COLUMNS - width - len(" >99.9% ")
    lines = []
    for label, chance in rows:
        blocks, part = divmod(round(chance / tallest * room * 8), 8)
        bar = "█" * blocks + _EIGHTHS[part]
        name = _("any") if label == _ANY else label.rjust(width)
        lines.append(spaced(name, f"{_column(chance):>6} {bar}".rstrip()))
    return joined("\n", lines)


def _column(chance: float) -> str:
    """As `to_a_tenth`, in characters that can be counted to line the bars up."""
    if 0 < chance < _RARE:
        return "<0.1%"
    return ">99.9%" if 1 - _RARE < chance < 1 else f"{round(chance * 100, 1):g}%"


def _rows(odds: Odds) -> list[tuple[str, float]]:
    chances = odds.distribution
    if len(chances) <= ROWS:
        return [(str(total), chance) for total, chance in chances.items()]
    low, high = _quantiles(odds, _TAIL, 1 - _TAIL)
    step = (high - low) // ROWS + 1
    shares = [0.0] * ((high - low) // step + 1)
    for total, chance in chances.items():
        shares[(min(max(total, low), high) - low) // step] += chance
    starts, top = range(low, high + 1, step), max(chances)
    labels = [_span(start, min(start + step - 1, top)) for start in starts]
    if min(chances) < low:
        labels[0] = f"≤{low + step - 1}"
    if top >= starts[-1] + step:
        labels[-1] = f"≥{starts[-1]}" if len(labels) > 1 else _ANY
    return list(zip(labels, shares, strict=True))


def _span(low: int, high: int) -> str:
    if low == high:
        return str(low)
    span = f"{low}{'..' if low < 0 else '–'}{high}"
    return span if len(span) <= COLUMNS // 2 else f"{low}…"


def _quantiles(odds: Odds, *shares: float) -> list[int]:
    totals, up_to = list(odds.distribution), list(accumulate(odds.distribution.values()))
    return [totals[bisect_left(up_to, share - 1e-12)] for share in shares]
