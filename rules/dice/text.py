"""Showing a roll: the result first, then its arithmetic."""

from collections.abc import Callable, Iterator, Sequence

from rules.dice.limits import MAX_THROWS
from rules.dice.results import Result, Rolled, Throw, Verdict
from rules.dice.spelling import Speller, modifiers
from rules.dice.tree import PLAIN, Chain, Check, Group, Node, Number, Pool, Value, counts_successes

_SIGNS = {"*": "×", "/": "÷", "-": "−", ">=": "≥", "<=": "≤", "<>": "≠"}
_PRODUCTS = ("*", "/", "//", "%")
_FATE: dict[Value, str] = {-1: "−", 0: "0", 1: "+"}
_ABRIDGEMENTS = (MAX_THROWS, 100, 30, 10, 4, 0)  # dice shown in each pool
_REROLLS_SHOWN = 3
_BUDGET = 1800


def render(
    rolled: Rolled, *, escape: Callable[[str], str] | None = None, budget: int = _BUDGET
) -> str:
    """A line for each result: Discord Markdown if given a way to escape tags, else plain text.

    Dice are abridged to fit the budget, then arithmetic is left out. Every total is always
    shown, which the default budget allows. The request's label and notes are not included.
    """
    writer, results = _Writer(escape), rolled.results
    if text := writer.fitted(results, writer.line, budget):
        return text
    text = "\n".join(map(writer.headline, results))
    if len(text) <= budget:
        return text
    text = ", ".join(f"{result.total}{_tick(result.verdict)}" for result in results)
    return text if len(text) <= budget else " ".join(map(str, rolled.totals))


def headline(result: Result) -> str:
    """One result's total and verdict, in plain text."""
    return _Writer(None).headline(result)


def working(result: Result, *, escape: Callable[[str], str] | None = None) -> str:
    """One result's arithmetic, as `render` shows it."""
    writer = _Writer(escape)
    return writer.fitted([result], writer.working, _BUDGET) or ""


def _marks(result: Result) -> str:
    text = " · critical" * result.critical + " · fumble" * result.fumble
    if any(throw.mods.botch for throw in result.throws):
        text += f" · {result.botches} botch{'es' * (result.botches != 1)}"
    return text


def _tick(verdict: Verdict | None) -> str:
    return "" if verdict is None else "✓" if verdict.success else "✗"


def _trail(faces: Sequence[int]) -> str:
    return "→".join(map(str, faces[:_REROLLS_SHOWN])) + "→…" * (len(faces) > _REROLLS_SHOWN)


def _decimal(value: Value) -> str:
    if value.denominator == 1:
        return str(value)
    hundredths = abs(int(value * 100))  # cut, so that 2.999 is not shown as 3
    digits = f"{'-' * (value < 0)}{hundredths // 100}.{hundredths % 100:02}"
    return digits.rstrip("0") if 100 % value.denominator == 0 else digits + "…"


class _Writer(Speller):
    """Writes notation with the dice filled in, taking throws in the order they were made."""

    gap = " "
    shown = 0
    _throws: Iterator[Throw]

    def __init__(self, escape: Callable[[str], str] | None) -> None:
        self.escape = escape or str
        self.bold, self.strike, self.tile = ("**", "~~", "`") if escape else ("", "~", "")

    def fitted(
        self, results: list[Result], line: Callable[[Result], str], budget: int
    ) -> str | None:
        """A line for each result, with as many dice of each pool as fit; None if none do."""
        for shown in _ABRIDGEMENTS:
            self.shown, lines, room = shown, [], budget + 1
            for result in results:
                lines.append(text := line(result))
                room -= len(text) + 1
                if room < 0:
                    break
            else:
                return "\n".join(lines)
        return None

    def line(self, result: Result) -> str:
        return f"{self.headline(result)} · {self.working(result)}"

    def working(self, result: Result) -> str:
        self._throws = iter(result.throws)
        text = self.write(result.job.node)
        if result.exact != result.total:
            text += f" · {_decimal(result.exact)} → {result.total}"
        return text

    def headline(self, result: Result) -> str:
        job, total = result.job, f"{result.total}"
        if result.throws and result.throws[-1].mods.success and counts_successes(job.node):
            total += " success" if result.total == 1 else " successes"
        text = f"{self.bold}{total}{self.bold}"
        if job.label:
            text += f" {self.escape(job.label)}"
        if verdict := result.verdict:
            text += f" · {self.bold}{'Success' if verdict.success else 'Failure'}{self.bold}"
            if verdict.margin and isinstance(job.node, Check) and job.node.op not in ("=", "<>"):
                text += f" by {abs(verdict.margin)}"
        for throw in result.throws:
            if throw.criticals or throw.fumbles or throw.mods.botch:
                return text + _marks(result)
        return text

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
        name, throw = Speller.pool(self, pool), next(self._throws)
        count = len(throw.values) + len(throw.imploded)
        if count <= self.shown:
            return f"{name} ({', '.join(self._dice(pool, throw))})"
        if not self.shown:
            return f"{name} (… = {throw.total})"
        dice = ", ".join(self._dice(pool, throw)[: self.shown])
        return f"{name} ({dice}, … {count - self.shown} more)"

    def _dice(self, pool: Pool, throw: Throw) -> list[str]:
        values, mods, strike, tile = throw.values, throw.mods, self.strike, self.tile
        if "F" in pool.special:
            dice = [f"{tile}{_FATE.get(value, value)}{tile}" for value in values]
        else:
            dice = [f"{tile}{value}{tile}" for value in values]
        if mods is PLAIN and not (throw.dropped or throw.criticals or throw.fumbles):
            return dice
        for place in throw.exploded:
            dice[place] += "!"
        if mods.success:
            for place in throw.kept:
                worth = int(mods.worth(values[place]))
                dice[place] += "✗" if worth < 0 else "✓" * worth
        if throw.criticals or throw.fumbles:
            for place in {*throw.criticals, *throw.fumbles} - throw.dropped:
                dice[place] = f"{self.bold}{dice[place]}{self.bold}"
        for place in throw.dropped:
            dice[place] = f"{strike}{dice[place]}{strike}"
        for place, earlier in throw.replaced.items():
            faces = earlier[0] if len(earlier) == 1 else _trail(earlier)
            dice[place] = f"{faces}→{dice[place]}"
        if mods.sort:
            order = sorted(range(len(dice)), key=values.__getitem__, reverse=mods.sort == "sd")
            dice = [dice[place] for place in order]
        if throw.imploded:
            dice += [f"−{tile}{face}{tile}" for face in throw.imploded]
        return dice
