"""The modifier being read: its sign and number as faces or dice, or the reason why they are not."""

from collections.abc import Callable
from typing import Literal, NoReturn

from rules.dice import spelling
from rules.dice.counting import named
from rules.dice.modifier_words import take_argument
from rules.dice.scanner import Scanner
from rules.dice.tree import Faces, Function, Pool, faces_of, matching, may_be_fraction
from rules.message import Text, _

Verb = Literal["act on", "explode", "explode on", "fail on", "reroll"]


def meaning(verb: Verb, faces: Text) -> Text:
    return {
        "act on": _("act on {faces}", faces=faces),
        "explode": _("explode {faces}", faces=faces),
        "explode on": _("explode on {faces}", faces=faces),
        "fail on": _("fail on {faces}", faces=faces),
        "reroll": _("reroll {faces}", faces=faces),
    }[verb]


class ModifierInHand:
    """Moves along the modifiers of a pool, or of a group's bracket."""

    def __init__(self, scan: Scanner, node: Pool | Function, constant: Callable[[], int]) -> None:
        self.scan = scan
        self.node = node
        self.constant = constant
        self.pool = pool = node if isinstance(node, Pool) else None
        self.low, self.high = pool.faces if pool else (0, 0)
        self.start = scan.at
        self.name = self.sign = ""
        self.number: int | None = None

    @property
    def _fractions(self) -> bool:
        """Whether a group's totals can be."""
        return not self.pool and may_be_fraction(self.node)

    @property
    def _typed(self) -> str:
        return self.scan.text[self.start : self.scan.at]

    def _read_argument(self) -> None:
        self.sign, self.number = take_argument(self.scan, self.start, self.constant)

    def _dice(self) -> int:
        if self.sign or (self.number or 0) < 0:
            self._refuse(
                _(
                    "“{typed}” needs a number of dice, as in {name}1.",
                    typed=self._typed,
                    name=self.name,
                )
            )
        return 1 if self.number is None else self.number

    def _faces(self, implied: str) -> Faces:
        if self.number is None:
            self._refuse(
                _("“{typed}” needs a number, as in {name}5.", typed=self._typed, name=self.name)
            )
        return faces_of(self.sign or implied, self.number, self._fractions)

    def _triggers(self, implied: str, verb: Verb) -> Faces:
        """The faces that set something off. Roll20 users write > for "or more"."""
        faces = self._faces(implied)
        count = matching((faces,), self.low, self.high)
        strict = self.sign in ("<", ">")
        if count and not strict:
            return faces
        inclusive = f"{self.name}{self.sign}={self.number}"
        if count == 0:
            instead = None
            if strict and self.number in (self.low, self.high):
                instead = inclusive
            elif self.name[0] == "!" and self.sign:
                instead = f"{self.name} vs {self.sign} {self.number}"
            self._refuse(_("“{typed}” matches no face of this die.", typed=self._typed), instead)
        if count == 1 and self.high > self.low:
            wider = named(faces_of(self.sign + "=", self.number or 0), self.pool)
            only = _("{faces} only", faces=named(faces, self.pool))
            self._ask(
                (inclusive, meaning(verb, wider)),
                (self.name + spelling.condition(faces), meaning(verb, only)),
            )
        self.scan.tell(
            _(
                "{typed} means {faces}. To include {face}, write {inclusive}.",
                typed=self._typed,
                faces=named(faces, self.pool),
                face=self.number or 0,
                inclusive=inclusive,
            )
        )
        return faces

    def _refuse(self, why: Text, instead: str | None = None) -> NoReturn:
        self.scan.refuse(why, self.start, instead)

    def _ask(self, *choices: tuple[str, Text]) -> NoReturn:
        # A replacement must touch the dice: after a space, `!=` would be "not equal".
        self.scan.ask(len(self.scan.text[: self.start].rstrip()), *choices)
