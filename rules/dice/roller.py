"""Rolling a request. Faces are drawn from left to right, so the same faces give the same result."""

from collections import deque
from functools import reduce
from math import floor

from rules.dice.arithmetic import CHOOSERS, COMPARISONS, FUNCTIONS, OPERATORS, bounded
from rules.dice.errors import NotationError
from rules.dice.limits import MAX_DICE, MAX_SIDES, MAX_THROWS
from rules.dice.request import Request
from rules.dice.results import Result, Rolled, Throw, Verdict
from rules.dice.source import Dice, Drawn
from rules.dice.throwing import Hand, dropped, few_dice, settled
from rules.dice.tree import (
    PLAIN,
    SPECIAL_DICE,
    Chain,
    Check,
    Function,
    Group,
    Job,
    Node,
    Number,
    Pool,
    Tagged,
    Value,
    pools,
)
from rules.message import Sides, _, decimal

TOO_MANY_DICE = _("A request can roll {most} dice at most.", most=decimal(MAX_DICE))
TOO_MANY_THROWS = _(
    "Rerolls and explosions take that past {most} dice. "
    "Use fewer dice, or fewer faces that set them off.",
    most=decimal(MAX_THROWS),
)
_BAD_COUNT = _("A rolled number of dice must come to between 0 and {most}.", most=decimal(MAX_DICE))


def roll(request: Request, dice: Dice) -> Rolled:
    """Roll it all. Raises NotationError if the dice lead past a limit, or to dividing by zero."""
    roller, results = Roller(dice), []
    for job in request.jobs:
        results.append(roller.result(job))
        if job.times > 1:
            results += map(roller.result, [job] * (job.times - 1))
    return Rolled(request, results)


def constant(node: Node) -> Value:
    """The value of an expression that has no dice."""
    return Roller(Dice(b"")).value(node)


def check_rolled_size(count: int, sides: int) -> None:
    """Refuse a count or size, known only once it was rolled, that is past the limits."""
    if not 0 <= count <= MAX_DICE:
        raise NotationError(_BAD_COUNT)
    if not 1 <= sides <= MAX_SIDES:
        raise NotationError(
            _(
                "A rolled number of sides must come to between 1 and {most}.",
                most=decimal(MAX_SIDES),
            )
        )


def _special_faces(special: str, faces: Drawn) -> Drawn:
    return tuple([SPECIAL_DICE[special][face - 1] for face in faces])


class Roller:
    """Rolls the jobs of one request, which share its limits."""

    __slots__ = ("_sifted", "_throws", "asked", "dice", "thrown")

    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.asked = 0
        self.thrown = 0
        self._throws: list[Throw] = []
        self._sifted: deque[Throw] | None = None

    def result(self, job: Job) -> Result:
        self._throws = []
        node, verdict, earlier = job.node, None, self.thrown
        if type(node) is Check:
            exact = self.value(node.item)
            verdict = self._verdict(node, floor(exact))
        else:
            exact = self.value(node)
        total = bounded(exact) // 1
        return Result(job, total, exact, verdict, self._throws, self.thrown - earlier)

    def value(self, node: Node) -> Value:
        # `match` and `isinstance` are slower, and no kind of node has a subclass.
        if type(node) is Pool:
            throw = self._sifted.popleft() if self._sifted else self._throw(node)
            self._throws.append(throw)
            return throw.total
        if type(node) is Chain:
            value = self.value(node.first)
            for op, item in node.rest:
                operand = item.value if type(item) is Number else self.value(item)
                value = OPERATORS[op](value, operand)
            return value
        if type(node) is Number:
            return node.value
        if type(node) is Tagged:
            return self.value(node.item)
        if type(node) is Function:
            if node.name in CHOOSERS:
                return reduce(CHOOSERS[node.name], map(self.value, node.items))
            return FUNCTIONS[node.name](self.value(node.items[0]))
        if isinstance(node, Group):
            return self._merged(node) if node.merged else self._group(node)
        assert isinstance(node, Check)
        return int(self._verdict(node, floor(self.value(node.item))).success)

    def _verdict(self, check: Check, total: int) -> Verdict:
        start = len(self._throws)
        target = floor(self.value(check.target))
        if len(self._throws) > start:
            self._unmark(start, len(self._throws))
        margin = target - total if check.op in ("<", "<=") else total - target
        return Verdict(COMPARISONS[check.op](total, target), target, margin)

    def _throw(self, pool: Pool) -> Throw:
        count, sides, mods = pool.count, pool.sides, pool.mods
        if not (isinstance(count, int) and isinstance(sides, int)):
            count, sides = self._rolled_size(count, sides)
        self.asked += count
        if self.asked > MAX_DICE:
            raise NotationError(_BAD_COUNT)
        special = pool.special
        kind: Sides = "F" if "F" in special else sides
        if mods.changes_faces:
            return Hand(self._draw, special, sides, mods).throw(count, kind)
        faces = self._draw(count, sides, special)
        if count > 2:
            return settled(Throw(faces, mods, kind))
        # Plain modifiers are left out of the key, which is then quicker to hash.
        return few_dice(faces, kind) if mods is PLAIN else few_dice(faces, kind, mods)

    def _rolled_size(self, *size: int | Node) -> tuple[int, int]:
        count, sides = (part if isinstance(part, int) else floor(self.value(part)) for part in size)
        check_rolled_size(count if count < 0 else self.asked + count, sides)
        return count, sides

    def _draw(self, count: int, sides: int, special: str) -> Drawn:
        self.thrown += count
        if self.thrown > MAX_THROWS:
            raise NotationError(TOO_MANY_THROWS)
        faces = self.dice.draw(count, sides)
        return _special_faces(special, faces) if special else faces

    def _group(self, group: Group) -> Value:
        values, starts, throws = [], [], self._throws
        for item in group.items:
            starts.append(len(throws))
            values.append(self.value(item))
        starts.append(len(throws))
        throw = settled(Throw(values, group.mods))
        for place in throw.dropped:
            self._unmark(starts[place], starts[place + 1])
        throws.append(throw)
        return throw.total

    def _unmark(self, start: int, end: int) -> None:
        """A natural 20 in a dropped total, or on the other side of a test, is no critical."""
        throws = self._throws
        for at in range(start, end):
            if throws[at].criticals or throws[at].fumbles:
                throws[at] = throws[at].unmarked()

    def _merged(self, group: Group) -> Value:
        """Throw every die inside, keep or drop among them all, then do the arithmetic."""
        throws = [self._throw(pool) for pool in pools(group)]
        dice = [(at, place) for at, throw in enumerate(throws) for place in throw.kept]
        losers = dropped([throws[at].values[place] for at, place in dice], group.mods.select)
        lost: list[set[int]] = [set() for _throw in throws]
        for at, place in map(dice.__getitem__, losers):
            lost[at].add(place)
        self._sifted = deque(map(Throw.without, throws, lost))
        return self.value(group.items[0])
