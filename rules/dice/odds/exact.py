"""The exact distribution of an expression."""

from collections import defaultdict
from functools import reduce
from itertools import product
from math import floor, prod

from rules.dice.arithmetic import CHOOSERS, COMPARISONS, FUNCTIONS, OPERATORS, bounded
from rules.dice.odds.pool import PoolOdds
from rules.dice.odds.weights import Calculator, OutOfReachError, Weights
from rules.dice.roller import Roller, check_rolled_size
from rules.dice.source import Dice
from rules.dice.throwing import dropped
from rules.dice.tree import (
    ByRank,
    Chain,
    Check,
    Function,
    Group,
    Node,
    Number,
    Pool,
    Tagged,
    pools,
    size,
)

_FRACTION_PRICE = 8


class Exact:
    """Raises OutOfReachError rather than go over budget."""

    def __init__(self) -> None:
        self.calc = Calculator()

    def totals(self, node: Node) -> Weights:
        weights = self.weights(node)
        bounded(max(max(weights), -min(weights)))
        whole = all(type(outcome) is int for outcome in weights)
        return weights if whole else self.calc.apply(floor, weights)

    def passes(self, totals: Weights, check: Check) -> Weights:
        """The ways to fail (0) and to pass (1)."""
        signs = self.calc.compare(totals, self.totals(check.target))
        possible = {sign: weight for sign, weight in signs.items() if weight}
        return self.calc.apply(lambda sign: int(COMPARISONS[check.op](int(sign), 0)), possible)

    def weights(self, node: Node) -> Weights:
        calc = self.calc
        match node:
            case Number():
                return {node.value: 1}
            case Pool():
                return self._pool(node)
            case Tagged():
                return self.weights(node.item)
            case Chain():
                weights = self.weights(node.first)
                for op, item in node.rest:
                    weights = self._operate(weights, op, self.weights(item))
                return weights
            case Function() if node.name in CHOOSERS:
                return self._choose(node.name, node.items)
            case Function():
                weights = self.weights(node.items[0])
                calc.spend(len(weights) * _FRACTION_PRICE * (node.name in ("round", "sqrt")))
                return calc.apply(FUNCTIONS[node.name], weights)
            case Check():
                return self.passes(self.totals(node.item), node)
            case Group():
                return self._enumerate(node) if node.merged else self._group(node)

    def _operate(self, left: Weights, op: str, right: Weights) -> Weights:
        if op in "+-":
            return self.calc.add(
                left, right if op == "+" else self.calc.apply(FUNCTIONS[op], right)
            )
        return self.calc.combine(OPERATORS[op], left, right, _FRACTION_PRICE if op in "/^" else 0.7)

    def _choose(self, name: str, items: tuple[Node, ...]) -> Weights:
        return reduce(
            lambda left, right: self.calc.combine(CHOOSERS[name], left, right),
            map(self.weights, items),
        )

    def _size(self, part: int | Node) -> Weights:
        return {part: 1} if isinstance(part, int) else self.totals(part)

    def _pool(self, pool: Pool) -> Weights:
        counts, sizes = self._size(pool.count), self._size(pool.sides)
        self.calc.spend(len(counts) * len(sizes) * 20)
        cases = []
        try:
            for count, sides in product(counts, sizes):
                check_rolled_size(int(count), int(sides))
                odds = PoolOdds(self.calc, int(count), int(sides), pool.mods)
                cases.append((counts[count] * sizes[sides], odds.weights(pool.special)))
        except OutOfReachError:
            return self._enumerate(pool)
        return cases[0][1] if len(cases) == 1 else self.calc.mix(cases)

    def _group(self, group: Group) -> Weights:
        calc, mods = self.calc, group.mods
        match mods.select:
            case ():
                return reduce(
                    calc.add, [calc.apply(mods.worth, self.weights(i)) for i in group.items]
                )
            case (ByRank(keep=True, end="h" | "l" as end, count=1),):
                return calc.apply(
                    mods.worth, self._choose("max" if end == "h" else "min", group.items)
                )
        items = [self.weights(item) for item in group.items]
        whole = all(type(outcome) is int for item in items for outcome in item)
        price = (len(items) + 3 * len(mods.select) + 3) * (1 if whole else _FRACTION_PRICE)
        calc.spend(min(prod(map(len, items)), 10**9) * price)
        totals: Weights = defaultdict(int)
        for values in product(*items):
            lost = dropped(values, mods.select)
            total = sum(mods.worth(value) for at, value in enumerate(values) if at not in lost)
            totals[total] += prod(item[value] for item, value in zip(items, values, strict=True))
        return totals

    def _enumerate(self, node: Node) -> Weights:
        """Roll every possible run of faces: the last resort, for a few dice with odd rules."""
        draws = [_most_draws(pool) for pool in pools(node)]
        runs = prod(sides**most for sides, most in draws)
        price = 12 * size(node) + 5 * sum(most for _, most in draws)
        self.calc.spend(min(runs, 10**9) * price)
        totals: Weights = defaultdict(int)
        dice = _Odometer()
        while True:
            total = Roller(dice).value(node)
            totals[total] += runs // prod(dice.sides)
            if not dice.advance():
                return totals


def _most_draws(pool: Pool) -> tuple[int, int]:
    """The size of the pool's dice, and the most that it can throw."""
    mods, count = pool.mods, pool.count
    if not isinstance(count, int) or not isinstance(pool.sides, int) or count > 20:
        raise OutOfReachError
    if (mods.reroll and not mods.reroll_once) or (mods.unique and not mods.unique.once):
        raise OutOfReachError
    count += abs(mods.edge)
    extra = count * bool(mods.implode) + (mods.reroll_rank.count if mods.reroll_rank else 0)
    if explode := mods.explode:
        if not explode.once and (explode.cap is None or explode.cap > 20):
            raise OutOfReachError
        count += count if explode.cap is None else explode.cap
    if mods.unique:
        count += max(count - 1, 0)
    count += extra
    return pool.sides, count * 2 if mods.reroll else count


class _Odometer(Dice):
    """Gives each possible run of faces in turn, however many faces a run turns out to need."""

    def __init__(self) -> None:
        super().__init__(b"")
        self.faces: list[int] = []
        self.sides: list[int] = []

    def draw(self, count: int, sides: int) -> tuple[int, ...]:
        start = len(self.sides)
        self.sides += [sides] * count
        self.faces += [1] * (len(self.sides) - len(self.faces))
        return tuple(self.faces[start : start + count])

    def advance(self) -> bool:
        while self.faces and self.faces[-1] == self.sides[len(self.faces) - 1]:
            self.faces.pop()
        self.sides = []
        if self.faces:
            self.faces[-1] += 1
        return bool(self.faces)
