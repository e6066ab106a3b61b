"""Showing a roll: the result first, then its arithmetic."""

import re
from collections.abc import Callable, Sequence, Set
from math import inf
from operator import attrgetter
from typing import Any

from rules.dice.layout import layout_of
from rules.dice.marks import first_dice, shown_dice
from rules.dice.results import Result, Rolled, Throw
from rules.dice.tree import Check, Gap, Layout, Value, counts_successes
from rules.message import (
    Joined,
    Message,
    Styled,
    Text,
    Thrown,
    _,
    bold,
    dotted,
    joined,
    ngettext,
    spaced,
)

_ABRIDGEMENTS = (None, 100, 30, 10, 4, 0)  # dice shown in each pool
_BUDGET = 1800
_MARK_SIZES = {"double": 2, "critical": 4, "fumble": 4, "dropped": 4}
_ESCAPED = re.compile(r"[\\*_~|`\[\]<@/]")
_LONGEST_DIE, _LONGEST_VERDICT = 60, 220  # the latter with the total, and its rounding
_SUCCESS, _FAILURE = _("Success"), _("Failure")
_USUAL_TOTALS = [*map(bold, range(100))]
_BOTCH = attrgetter("mods.botch")
_CRITICAL, _FUMBLE = _("critical"), _("fumble")


def _size(text: Text) -> int:
    """About how many characters it takes in a message, with its formatting."""
    match text:
        case str():
            return len(text) + len(_ESCAPED.findall(text))
        case Joined(between, parts):
            return len(between) * (len(parts) - 1) + sum(map(_size, parts))
        case Thrown(_sides, faces, marks, earlier):
            marked = sum([_MARK_SIZES.get(mark, 1) * len(places) for mark, places in marks])
            rerolled = sum([len(trail) for _place, trail in earlier])
            return len(str(faces)) + 2 * (len(faces) - 1) + marked + rerolled
        case Styled():
            return _size(text.text) + 4
        case Message(id, args, plural):
            words = plural if plural and args["count"] != 1 else id
            return len(words.format_map(dict.fromkeys(args, ""))) + sum(map(_size, args.values()))
    return len(str(text))


def render(rolled: Rolled, *, budget: int = _BUDGET, size: Callable[[Text], int] = _size) -> Text:
    """A line for each result. The request's label and notes are not included.

    Dice are abridged until the `size` is within the budget, then arithmetic is left out. Every
    total is always shown, which the default budget allows.
    """
    results = rolled.results
    if len(results) == 1 and (text := _line(results[0], True, None, budget)):
        return text
    if text := _fitted(results, budget, size, True):
        return text
    text = joined("\n", (headline(result, bold) for result in results))
    if size(text) <= budget:
        return text
    text = joined(", ", map(_ticked, results))
    return text if size(text) <= budget else spaced(*rolled.totals)


def working(result: Result) -> Text:
    """One result's arithmetic, as `render` shows it."""
    return _line(result, False, None, _BUDGET) or _fitted([result], _BUDGET, _size, False)


def headline(result: Result, stress: Callable[[Text], Text] = lambda text: text) -> Text:
    """One result's total and verdict."""
    job, throws, verdict = result.job, result.throws, result.verdict
    text: Text = result.total
    if throws and throws[-1].mods.success and counts_successes(job.node):
        text = ngettext("{count} success", "{count} successes", result.total)
    text = spaced(stress(text), job.label) if job.label else stress(text)
    if job.outcomes:
        text = dotted(text, stress(job.outcomes.classify(result.total) or _("no outcome")))
    if verdict:
        word = stress(_SUCCESS if verdict.success else _FAILURE)
        if verdict.margin and isinstance(job.node, Check) and job.node.op not in ("=", "<>"):
            word = _("{verdict} by {margin}", verdict=word, margin=abs(verdict.margin))
        text = Joined(" · ", (text, word))
    for throw in throws:
        if throw.criticals or throw.fumbles or throw.mods.botch:
            return _remarked(text, result)
    return text


def _bold(text: Text) -> Text:
    return _USUAL_TOTALS[text] if type(text) is int and 0 <= text < 100 else Styled("bold", text)


def _remarked(headline: Text, result: Result) -> Text:
    parts = [headline]
    if result.critical:
        parts.append(_CRITICAL)
    if result.fumble:
        parts.append(_FUMBLE)
    if any(map(_BOTCH, result.throws)):
        parts.append(ngettext("{count} botch", "{count} botches", result.botches))
    return Joined(" · ", tuple(parts))


def _ticked(result: Result) -> Text:
    tick = "" if result.verdict is None else "✓" if result.verdict.success else "✗"
    return joined("", (result.total, tick))


def _fitted(results: list[Result], budget: int, size: Callable[[Text], int], headed: bool) -> Text:
    """A line for each result, with as many dice of each pool as fit; blank if none do."""
    for most in _ABRIDGEMENTS:
        lines, room = [], budget + 1
        for result in results:
            lines.append(text := _line(result, headed, most))
            room -= size(text) + 1
            if room < 0:
                break
        else:
            return joined("\n", lines)
    return ""


def _line(result: Result, headed: bool, most: int | None, room: float = inf) -> Text:
    """With `most` dice of each pool, or all. Blank unless it is sure to fit the `room`."""
    layout = result.job.layout or layout_of(result.job)
    if _LONGEST_VERDICT + 2 * layout.length + _LONGEST_DIE * result.drawn > room:
        return ""
    parts = [headline(result, _bold), layout.after_headline] if headed else [layout.opening]
    _fill(parts, layout.gaps, result.throws, most)
    if result.exact != result.total:
        parts[-1] = f"{parts[-1]} · {_decimal(result.exact)} → {result.total}"
    return Joined("", tuple(parts))


def _fill(parts: list[Any], gaps: list[Gap], throws: list[Throw], most: int | None) -> None:
    """Add to `parts`, which always end in notation."""
    for place, items, after in gaps:
        throw = throws[place]
        if items:
            _fill_group(parts, items, throw.dropped, throws, most)
            parts[-1] += after
        elif most is None or (more := len(throw.values) + len(throw.imploded) - most) <= 0:
            if throw.shown is None:
                throw.shown = shown_dice(throw)
            parts += throw.shown, after
        elif most:
            dice = first_dice(shown_dice(throw), most)
            parts += dice, ", … ", _("{count} more", count=more), after
        else:
            parts[-1] += f"… = {throw.total}{after}"


def _fill_group(
    parts: list[Any], items: Sequence[Layout], lost: Set[int], throws: list[Throw], most: int | None
) -> None:
    for place, layout in enumerate(items):
        if place:
            parts[-1] += ", "
        if place in lost:
            item = [layout.opening]
            _fill(item, layout.gaps, throws, most)
            parts += Styled("dropped", Joined("", tuple(item)) if layout.gaps else item[0]), ""
        else:
            parts[-1] += layout.opening
            _fill(parts, layout.gaps, throws, most)


def _decimal(value: Value) -> str:
    if value.denominator == 1:
        return str(value)
    hundredths = abs(int(value * 100))  # cut, so that 2.999 is not shown as 3
    digits = f"{'-' * (value < 0)}{hundredths // 100}.{hundredths % 100:02}"
    return digits.rstrip("0") if 100 % value.denominator == 0 else digits + "…"
