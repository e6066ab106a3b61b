"""Showing a roll: the result first, then its arithmetic."""

import re
from collections.abc import Callable, Iterator

from rules.dice.limits import MAX_THROWS
from rules.dice.marks import shown_dice
from rules.dice.results import Result, Rolled, Throw
from rules.dice.spelling import Speller, modifiers
from rules.dice.tree import Chain, Check, Group, Node, Number, Pool, Value, counts_successes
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

_SIGNS = {"*": "×", "/": "÷", "-": "−", ">=": "≥", "<=": "≤", "<>": "≠"}
_TERMS = {"": "", "+": " + ", "-": " − "}
_NAMES = Speller()
_PRODUCTS = ("*", "/", "//", "%")
_ABRIDGEMENTS = (MAX_THROWS, 100, 30, 10, 4, 0)  # dice shown in each pool
_BUDGET = 1800
_MARK_SIZES = {"double": 2, "critical": 4, "fumble": 4, "dropped": 4}
_SLOT = "\n"  # in notation, where a part goes that is not notation; no tag can hold one
_ESCAPED = re.compile(r"[\\*_~|`\[\]<@/]")
_LONGEST_DIE, _LONGEST_HEADLINE = 60, 120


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
    if len(results) == 1:
        first = results[0]
        if text := _plain_sum(first, [headline(first, bold)], " · ", budget):
            return text
    if text := _fitted(results, _Writer.line, budget, size):
        return text
    text = joined("\n", (headline(result, bold) for result in results))
    if size(text) <= budget:
        return text
    text = joined(", ", map(_ticked, results))
    return text if size(text) <= budget else spaced(*rolled.totals)


def working(result: Result) -> Text:
    """One result's arithmetic, as `render` shows it."""
    return _plain_sum(result, [], "", _BUDGET) or _fitted([result], _Writer.working, _BUDGET, _size)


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
        word = stress(_("Success") if verdict.success else _("Failure"))
        if verdict.margin and isinstance(job.node, Check) and job.node.op not in ("=", "<>"):
            word = _("{verdict} by {margin}", verdict=word, margin=abs(verdict.margin))
        text = dotted(text, word)
    for throw in throws:
        if throw.criticals or throw.fumbles or throw.mods.botch:
            return dotted(text, *_remarks(result))
    return text


def _remarks(result: Result) -> Iterator[Text]:
    if result.critical:
        yield _("critical")
    if result.fumble:
        yield _("fumble")
    if any(throw.mods.botch for throw in result.throws):
        yield ngettext("{count} botch", "{count} botches", result.botches)


def _ticked(result: Result) -> Text:
    tick = "" if result.verdict is None else "✓" if result.verdict.success else "✗"
    return joined("", (result.total, tick))


def _plain_sum(result: Result, parts: list[Text], text: str, budget: int) -> Text:
    """Most rolls add up a few dice and numbers, and need no `_Writer`. Blank for any other."""
    node, throws = result.job.node, iter(result.throws)
    room = budget - _LONGEST_HEADLINE - 2 * len(result.job.label)
    for op, term in (("", node.first), *node.rest) if type(node) is Chain else (("", node),):
        if op not in _TERMS:
            return ""
        if type(term) is Number and type(term.value) is int:
            text += _TERMS[op] + term.digits
        elif type(term) is Pool and type(term.count) is type(term.sides) is int:
            text += _TERMS[op] + _NAMES.pool(term)
            throw = next(throws)
            room -= _LONGEST_DIE * len(throw.values) + 2 * len(text)
            if room < 0:
                return ""
            parts += text + " (", shown_dice(term, throw, MAX_THROWS)
            text = ")"
        else:
            return ""
    return Joined("", (*parts, text)) if len(text) <= room else ""


def _fitted(
    results: list[Result],
    line: "Callable[[_Writer, Result], Text]",
    budget: int,
    size: Callable[[Text], int],
) -> Text:
    """A line for each result, with as many dice of each pool as fit; blank if none do."""
    for shown in _ABRIDGEMENTS:
        writer, lines, room = _Writer(shown), [], budget + 1
        for result in results:
            text = line(writer, result)
            if writer.longest <= budget and len(results) == 1:
                return text  # An everyday roll is too short to be worth measuring.
            lines.append(text)
            room -= size(text) + 1
            if room < 0:
                break
        else:
            return joined("\n", lines)
    return ""


def _filled(notation: str, parts: list[Text]) -> Text:
    filled: list[Text] = [""] * (2 * len(parts) + 1)
    filled[::2], filled[1::2] = notation.split(_SLOT), parts
    return Joined("", tuple(filled))


def _decimal(value: Value) -> str:
    if value.denominator == 1:
        return str(value)
    hundredths = abs(int(value * 100))  # cut, so that 2.999 is not shown as 3
    digits = f"{'-' * (value < 0)}{hundredths // 100}.{hundredths % 100:02}"
    return digits.rstrip("0") if 100 % value.denominator == 0 else digits + "…"


class _Writer(Speller):
    """Writes notation with a slot for each other part, taking throws in the order made."""

    gap = " "
    longest = _LONGEST_HEADLINE
    """A bound on the size of what it has written."""
    _throws: Iterator[Throw]
    _parts: list[Text]

    def __init__(self, shown: int) -> None:
        self._shown = shown

    def line(self, result: Result) -> Text:
        self._parts = [headline(result, bold)]
        return self._written(result, _SLOT + " · ")

    def working(self, result: Result) -> Text:
        self._parts = []
        return self._written(result, "")

    def _written(self, result: Result, text: str) -> Text:
        self._throws = iter(result.throws)
        text += self.write(result.job.node)
        if result.exact != result.total:
            text += f" · {_decimal(result.exact)} → {result.total}"
        self.longest += 2 * len(text + result.job.label)
        return _filled(text, self._parts)

    def chain(self, chain: Chain) -> str:
        write = self._term if chain.rest[0][0] in "+-" else self.write
        text = write(chain.first)
        for op, item in chain.rest:
            text += f" {_SIGNS.get(op, op)} {write(item)}"
        return text

    def _term(self, node: Node) -> str:
        """Products in a sum are bracketed, since some bots work from left to right."""
        if isinstance(node, Number):
            return node.digits
        if isinstance(node, Pool):
            return self.pool(node)
        if isinstance(node, Chain) and node.rest[0][0] in _PRODUCTS:
            return f"({self.write(node)})"
        return self.write(node)

    def sign(self, check: Check) -> str:
        return f" {_SIGNS.get(check.op, check.op)} "

    def tag(self, tag: str) -> str:
        return f" [{tag}]"

    def group(self, group: Group) -> str:
        outer, items = self._parts, []
        for item in group.items:
            self._parts = []
            items.append((self.write(item), self._parts))
        self._parts = outer
        if not group.merged:
            for place in next(self._throws).dropped:
                self.longest += 2 * len(items[place][0]) + _MARK_SIZES["dropped"]
                items[place] = _SLOT, [Styled("dropped", _filled(*items[place]))]
        for _notation, parts in items:
            outer += parts
        return f"{{{', '.join([item[0] for item in items])}}}{modifiers(group.mods)}"

    def pool(self, pool: Pool) -> str:
        name, throw = Speller.pool(self, pool), next(self._throws)
        count = len(throw.values) + len(throw.imploded)
        hidden = count - self._shown
        self.longest += _LONGEST_DIE * count
        if hidden > 0 and not self._shown:
            return f"{name} (… = {throw.total})"
        self._parts.append(shown_dice(pool, throw, self._shown))
        if hidden <= 0:
            return f"{name} ({_SLOT})"
        self._parts.append(_("{count} more", count=hidden))
        return f"{name} ({_SLOT}, … {_SLOT})"
