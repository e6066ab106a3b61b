"""Odds in words, and as a chart that fits a phone."""

from bisect import bisect_left
from itertools import accumulate

from rules.dice.odds.chances import Odds

ROWS, COLUMNS = 14, 27
_TAIL = 0.002  # rarer totals at each end share the first and last row
_EIGHTHS = " ▏▎▍▌▋▊▉"


def percent(chance: float) -> str:
    """A chance that never rounds to "never" or "always" unless it is."""
    if 0 < chance < 0.001:
        return "<0.1%"
    if 0.999 < chance < 1:
        return ">99.9%"
    return f"{chance * 100:.1f}".removesuffix(".0") + "%"


def describe(odds: Odds) -> str:
    """The figures as lines of plain text, with the answer to the question first."""
    about, lines = "" if odds.exact else "about ", []
    if odds.chance is not None:
        lines.append(f"Success: {about}{percent(odds.chance)}")
    if odds.any_success is not None:
        lines.append(f"At least one success: {about}{percent(odds.any_success)}")
    if versus := odds.versus:
        win, tie, lose = map(percent, (versus.win, versus.tie, versus.lose))
        lines.append(f"Wins {about}{win}, ties {tie}, loses {lose}")
    lines.append(f"Mean {about}{_figure(odds.mean)}, spread (SD) {_figure(odds.spread)}")
    low, median, high = _quantiles(odds, 0.05, 0.5, 0.95)
    if low < high:
        lines.append(f"Median {median}; at least 9 rolls in 10 are from {low} to {high}")
    if not odds.exact:
        lines.append(f"Estimated from {odds.samples:,} rolls: exact odds would take too long")
    elif odds.open_ended:
        lines.append("Exact, but for explosions rarer than 1 in a trillion")
    else:
        lines.append(f"Exact; lowest {min(odds.distribution)}, highest {max(odds.distribution)}")
    return "\n".join(lines)


def chart(odds: Odds) -> str:
    """A bar chart for a fixed-width font."""
    rows = _rows(odds)
    label_width, tallest = max(len(label) for label, _ in rows), max(chance for _, chance in rows)
    room = COLUMNS - label_width - len(" >99.9% ")
    lines = []
    for label, chance in rows:
        blocks, part = divmod(round(chance / tallest * room * 8), 8)
        bar = "█" * blocks + _EIGHTHS[part]
        lines.append(f"{label:>{label_width}} {percent(chance):>6} {bar}".rstrip())
    return "\n".join(lines)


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
        labels[-1] = f"≥{starts[-1]}" if len(labels) > 1 else "any"
    return list(zip(labels, shares, strict=True))


def _span(low: int, high: int) -> str:
    if low == high:
        return str(low)
    span = f"{low}{'..' if low < 0 else '–'}{high}"
    return span if len(span) <= COLUMNS // 2 else f"{low}…"


def _quantiles(odds: Odds, *shares: float) -> list[int]:
    totals, up_to = list(odds.distribution), list(accumulate(odds.distribution.values()))
    return [totals[bisect_left(up_to, share - 1e-12)] for share in shares]


def _figure(number: float) -> str:
    return f"{round(number, 2) + 0:,.2f}".rstrip("0").removesuffix(".")
