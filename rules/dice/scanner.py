"""A cursor over what was typed, which knows how to refuse, ask and tell."""

import re
from typing import Literal, NoReturn, TypeAlias

from rules.dice.errors import Ambiguous, NotationError, Reading, Reworded
from rules.dice.limits import MAX_DIGITS
from rules.message import Text, _

Dialect: TypeAlias = Literal["standard", "roll20", "stored"]
"""`stored` reads a spelling that the bot wrote. Seals and buttons hold those for good, so they
keep their meaning even where the same text, if typed, is questioned or read otherwise."""

_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\u00ad"))
# One character for one, so that a position in the folded text is a position in the original.
_FOLD = {code: chr(code).lower() for code in range(0x21, 0x7F)}
_FOLD |= {code + 0xFEE0: char for code, char in _FOLD.items()}  # full-width forms
_FOLD |= dict.fromkeys(map(ord, "−‐‑‒–—―➖"), "-") | dict.fromkeys(map(ord, "×✕✖∗·⋅"), "*")
_FOLD |= {ord("÷"): "/", ord("➕"): "+", ord("К"): "к", ord("Д"): "д"}
_FOLD |= {ord("É"): "é", ord("、"): ",", ord("､"): ","}
_SPACE = re.compile(r"\s*")
_SIGNS = {"≥": ">=", "≤": "<=", "≠": "<>", "!=": "<>", "==": "=", "=>": ">=", "=<": "<="}

COMPARISON = r"(?:>=|<=|<>|=[=<>]?|[<>≥≤≠])"


class Scanner:
    __slots__ = ("at", "dialect", "folded", "is_typed", "notes", "text")

    def __init__(self, text: str, dialect: Dialect) -> None:
        self.text = text = (text if text.isascii() else text.translate(_INVISIBLE)).strip()
        self.folded = text.lower() if text.isascii() else text.translate(_FOLD)
        self.dialect = dialect
        self.is_typed = dialect != "stored"
        self.at = 0
        self.notes: list[Text] = []

    def done(self) -> bool:
        return self.at == len(self.text)

    def peek(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self.folded, self.at)

    def look(self, pattern: re.Pattern[str]) -> re.Match[str]:
        """As `peek`, for a pattern that always matches."""
        found = pattern.match(self.folded, self.at)
        assert found
        return found

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.folded, self.at):
            self.at = found.end()
        return found

    def skip_space(self) -> None:
        self.take(_SPACE)

    def typed(self, found: re.Match[str], group: int | str = 0) -> str:
        """A match as it was typed, before case and look-alikes were folded."""
        return self.text[found.start(group) : found.end(group)]

    def whole(self, digits: str) -> int:
        """The number just taken."""
        if len(digits) > MAX_DIGITS and len(digits.lstrip("-")) > MAX_DIGITS:
            why = _("A number can have {most} digits at most.", most=MAX_DIGITS)
            self.refuse(why, self.at - len(digits))
        return int(digits)

    def comparison(self, sign: str) -> str:
        if self.dialect == "roll20" and sign in ("<", ">"):
            return sign + "="
        return _SIGNS.get(sign, sign)

    def respell(self, start: int, instead: str) -> str:
        """The whole text, with what lies between start and the cursor replaced."""
        return self.text[:start] + instead + self.text[self.at :]

    def refuse(self, message: Text, start: int, instead: str | None = None) -> NoReturn:
        spelling = None if instead is None else self.respell(start, instead)
        raise NotationError(message, self.text, start, spelling)

    def reword(self, start: int, instead: str) -> NoReturn:
        raise Reworded(self.respell(start, instead))

    def ask(
        self, start: int, *choices: tuple[str, Text], kind: type[Ambiguous] = Ambiguous
    ) -> NoReturn:
        """Roll nothing, and offer each (replacement, meaning). Roll20's goes first."""
        readings = tuple(Reading(self.respell(start, new), meaning) for new, meaning in choices)
        doubt = _("“{typed}” has more than one reading.", typed=self.text[start : self.at].strip())
        raise kind(doubt, self.text, start, readings)

    def tell(self, note: Text) -> None:
        if note not in self.notes:
            self.notes.append(note)
