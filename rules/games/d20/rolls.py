"""One roll of the d20, with all that bears on it."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from rules.dice import Dice
from rules.games.d20 import conditions, damage
from rules.games.d20.conditions import Cause, Shift
from rules.games.d20.damage import Term
from rules.games.d20.edition import Edition
from rules.message import Die, Text, _, dotted, listed, spaced
from rules.systems import Grade

Roll = Literal["", "adv", "dis"]


class Result(NamedTuple):
    face: int
    total: int
    working: Text


@dataclass(frozen=True, slots=True)
class D20:
    edition: Edition
    bonus: int
    causes: Sequence[Cause] = ()

    @property
    def edge(self) -> int:
        """Any advantage and any disadvantage cancel, however many there are of each."""
        return sum({cause.shift.edge for cause in self.causes})

    @property
    def terms(self) -> list[tuple[Term, Text]]:
        every = [(Term(self.bonus), ""), *((Term(s.by, s.sides), n) for n, s in self.causes)]
        return [(term, name) for term, name in every if term.times]

    @property
    def deciders(self) -> Text:
        names = [name for name, shift in self.causes if shift.decides]
        return listed(names) if names else ""

    @property
    def notation(self) -> str:
        terms = damage.written([Term(1, 20), *(term for term, _name in self.terms)])
        return {1: "2d20kh1", 0: "d20", -1: "2d20kl1"}[self.edge] + terms.removeprefix("1d20")

    @property
    def modifiers(self) -> Text:
        return conditions.amounts(self.causes)

    @property
    def why(self) -> Text:
        """Of its advantage and disadvantage."""
        if not self.causes:
            return ""
        parts = []
        for edge, word in ((1, self.edition.advantage), (-1, self.edition.disadvantage)):
            if names := [name for name, shift in self.causes if shift.edge == edge]:
                cause = listed(dict.fromkeys(names))
                parts.append(_("{edge} ({cause})", edge=word, cause=cause) if cause else word)
        if len(parts) > 1:
            return _("{one} and {other} cancel", one=parts[0], other=parts[1])
        return dotted(*parts)

    def roll(self, dice: Dice) -> Result:
        edge = self.edge
        faces = dice.roll(2 if edge else 1, 20)
        total = face = min(faces) if edge < 0 else max(faces)
        shown: list[Text] = [
            _drawn(one, kept=place == faces.index(face)) for place, one in enumerate(faces)
        ]
        for term, name in self.terms:
            value, text = damage.roll_term(dice, term)
            total += value
            shown += [damage.sign_of(term), text, name and _("({cause})", cause=name)]
        return Result(face, total, spaced(*shown, *(("=", total) if len(shown) > 1 else ())))

    def chance(self, judge: Callable[[int, int], Grade]) -> float:
        """Of a success or better, given a judge of the face and the total."""
        sums = {self.bonus + conditions.flat(self.causes): 1.0}
        for (times, sides), _name in self.terms:
            for _die in range(abs(times) if sides else 0):
                sums = _with_die(sums, sides, 1 if times > 0 else -1)
        ways = {1: range(1, 40, 2), 0: [20] * 20, -1: range(39, 0, -2)}[self.edge]
        return sum(
            way * chance / 400
            for face, way in enumerate(ways, 1)
            for more, chance in sums.items()
            if judge(face, face + more) > Grade.NONE
        )

    @property
    def has_few_dice(self) -> bool:
        """So that its `chance` is quick to find."""
        return sum(abs(term.times) * term.sides for term, _name in self.terms) <= 60


def typed(roll: Roll, bonus: str = "") -> list[Cause]:
    """What a command's options add."""
    causes = [Cause("", Shift("", by=n, sides=sides)) for n, sides in damage.terms_of(bonus)]
    return [*causes, Cause("", Shift("", edge=1 if roll == "adv" else -1))] if roll else causes


def _drawn(face: int, kept: bool) -> Die:
    if not kept:
        return Die(20, face, mark="dropped")
    return Die(20, face, mark="critical" if face == 20 else "fumble" if face == 1 else "")


def _with_die(sums: dict[int, float], sides: int, sign: int) -> dict[int, float]:
    after: dict[int, float] = defaultdict(float)
    for total, chance in sums.items():
        for face in range(1, sides + 1):
            after[total + sign * face] += chance / sides
    return after
