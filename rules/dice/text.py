"""Showing a roll: the result first, then its arithmetic."""

from collections.abc import Callable, Iterator

from rules.dice.results import Result, Rolled, Throw, Verdict
from rules.dice.spelling import Speller, modifiers
from rules.dice.tree import PLAIN, Chain, Check, Group, Node, Pool, Tagged, Value

_SIGNS = {"*": "×", "/": "÷", "-": "−", ">=": "≥", "<=": "≤", "<>": "≠"}
_PRODUCTS = ("*", "/", "//", "%")
_FATE = {-1: "−", 0: "0", 1: "+"}
_ABRIDGEMENTS = (100, 30, 10, 4, 0)  # dice shown in each pool
_REROLLS_SHOWN = 3


def render(
    rolled: Rolled, *, escape: Callable[[str], str] | None = None, budget: int = 1800
) -> str:
    """A line for each result: Discord Markdown if given a way to escape tags, else plain text.

    Dice are abridged to fit the budget, then arithmetic is left out. Every total is always
    shown, which the default budget allows. The request's label and notes are not included.
    """
    writer, results = _Writer(escape), rolled.results
    dice = sum([len(throw.values) for result in results for throw in result.throws])
    for shown in (dice, *_ABRIDGEMENTS):
        if min(dice, shown * len(results)) * 3 <= budget and shown <= dice:
            writer.shown = shown
            text = "\n".join([writer.line(result) for result in results])
            if len(text) <= budget:
                return text
    text = "\n".join(map(writer.headline, results))
    if len(text) <= budget:
        return text
    text = ", ".join(f"{result.total}{_tick(result.verdict)}" for result in results)
    return text if len(text) <= budget else " ".join(map(str, rolled.totals))


def _tick(verdict: Verdict | None) -> str:
    return "" if verdict is None else "✓" if verdict.success else "✗"


def _decimal(value: Value) -> str:
    if value.denominator == 1:
        return str(value)
    hundredths = abs(int(value * 100))  # cut, so that 2.999 is not shown as 3
    digits = f"{'-' * (value < 0)}{hundredths // 100}.{hundredths % 100:02}"
    return digits.rstrip("0") if 100 % value.denominator == 0 else digits + "…"


def _counts_successes(node: Node) -> bool:
    match node:
        case Pool() | Group():
            return node.mods.success is not None
        case Tagged():
            return _counts_successes(node.item)
        case Chain():
            added = (op == "+" and _counts_successes(item) for op, item in node.rest)
            return _counts_successes(node.first) and all(added)
    return False


class _Writer(Speller):
    """Writes notation with the dice filled in, taking throws in the order they were made."""

    gap = " "
    shown = 0
    _throws: Iterator[Throw]

    def __init__(self, escape: Callable[[str], str] | None) -> None:
        self.escape = escape or str
        self.bold, self.strike = ("**", "~~") if escape else ("", "~")

    def line(self, result: Result) -> str:
        self._throws = iter(result.throws)
        text = f"{self.headline(result)} · {self.write(result.job.node)}"
        if result.exact != result.total:
            text += f" · {_decimal(result.exact)} → {result.total}"
        return text

    def headline(self, result: Result) -> str:
        job, total = result.job, str(result.total)
        if _counts_successes(job.node):
            total += " success" if result.total == 1 else " successes"
        text = f"{self.bold}{total}{self.bold}"
        if job.label:
            text += f" {self.escape(job.label)}"
        if verdict := result.verdict:
            text += f" · {self.bold}{'Success' if verdict.success else 'Failure'}{self.bold}"
            if verdict.margin and isinstance(job.node, Check) and job.node.op != "<>":
                text += f" by {abs(verdict.margin)}"
        for throw in result.throws:
            if throw.criticals or throw.fumbles:
                return text + " · critical" * result.critical + " · fumble" * result.fumble
        return text

    def chain(self, chain: Chain) -> str:
        adding = chain.rest[0][0] in "+-"
        text = self._term(chain.first, adding)
        for op, item in chain.rest:
            text += f" {_SIGNS.get(op, op)} {self._term(item, adding)}"
        return text

    def _term(self, node: Node, adding: bool) -> str:
        """Products in a sum are bracketed, since some bots work from left to right."""
        if adding and isinstance(node, Chain) and node.rest[0][0] in _PRODUCTS:
            return f"({self.write(node)})"
        return self.write(node)

    def sign(self, check: Check) -> str:
        return f" {_SIGNS.get(check.op, check.op)} "

    def tag(self, tag: str) -> str:
        return f" [{self.escape(tag)}]"

    def group(self, group: Group) -> str:
        items = [self.write(item) for item in group.items]
        if not group.merged:
            throw = next(self._throws)
            for place in throw.dropped:
                inner = items[place].replace(self.strike, "") if self.bold else items[place]
                items[place] = f"{self.strike}{inner}{self.strike}"
        return f"{{{', '.join(items)}}}{modifiers(group.mods)}"

    def pool(self, pool: Pool) -> str:
        name, throw = super().pool(pool), next(self._throws)
        values, hidden = throw.values, len(throw.values) - self.shown
        if hidden > 0 and not self.shown:
            return f"{name} (… = {throw.total})"
        if pool.mods is PLAIN and not (pool.special or throw.dropped or len(values) == 1):
            dice = str(values[: self.shown])[1:-1]
        else:
            places = list(range(len(values)))
            if pool.mods.sort:
                places.sort(key=values.__getitem__, reverse=pool.mods.sort == "sd")
            dice = ", ".join([self._die(pool, throw, place) for place in places[: self.shown]])
        return f"{name} ({dice}, … {hidden} more)" if hidden > 0 else f"{name} ({dice})"

    def _die(self, pool: Pool, throw: Throw, place: int) -> str:
        value, mods = throw.values[place], throw.mods
        text = _FATE.get(int(value), str(value)) if pool.special[:1] == "F" else str(value)
        if place in throw.exploded:
            text += "!"
        if place in throw.dropped:
            text = f"{self.strike}{text}{self.strike}"
        elif mods.success:
            worth = int(mods.worth(value))
            text += "✗" if worth < 0 else "✓" * worth
        elif place in throw.criticals or place in throw.fumbles:
            text = f"{self.bold}{text}{self.bold}"
        if place in throw.replaced:
            earlier = throw.replaced[place]
            faces = "→".join(map(str, earlier[:_REROLLS_SHOWN]))
            text = f"{faces}{'→…' * (len(earlier) > _REROLLS_SHOWN)}→{text}"
        return text
