"""Reading dice as one player means them: in the table's dialect, with their names filled in."""

from functools import cached_property

from rules.dice import Dialect, NotationError, Request, is_macro_name, numbers_only, parse
from rules.errors import RuleError
from rules.table.character import Character
from rules.table.house_rules import NOTATION
from rules.table.moves import seating
from rules.table.play import Play
from rules.text import fold, one_line


class Misread(RuleError):  # noqa: N818
    """Notation that was refused. A subclass says what a spelling on offer would be used for."""

    def __init__(self, error: NotationError) -> None:
        super().__init__(str(error))
        self.error = error


class Reader:
    """Looks up macros and the sheet only when the text holds a name."""

    def __init__(self, play: Play, openly: bool) -> None:
        self._play = play
        self._openly = openly
        self.notes: list[str] = []
        """What each name stood for, and how each doubtful spelling was read."""

    def read(self, typed: str) -> Request:
        request = parse(one_line(typed), dialect=self._dialect, names=self.meaning)
        self.notes += request.notes
        return request

    def meaning(self, word: str) -> str | None:
        """The sheet comes first, as it belongs to this character and a macro to any."""
        word = fold(word)
        if self._who is None or word not in self._numbers:
            saved = is_macro_name(word) and word in self._macros
            return self._noted(word, self._macros[word]) if saved else None
        if self._who.veiled and self._openly:
            raise RuleError(
                f"{self._who.name}'s numbers are secret. Keep this private, or type the number."
            )
        return self._noted(f"{self._who.name}'s {word}", self._numbers[word])

    def names(self) -> tuple[list[str], list[str]]:
        """Those that hold dice, and those that are plain numbers."""
        usable = {name: text for name, text in self._numbers.items() if is_macro_name(name)}
        meanings = usable | {name: m for name, m in self._macros.items() if name not in usable}
        numbers = list(filter(numbers_only(meanings.get), meanings))
        return [name for name in meanings if name not in numbers], numbers

    def _noted(self, name: str, meaning: str) -> str:
        if (note := f"{name} = {meaning}") not in self.notes:
            self.notes.append(note)
        return meaning

    @property
    def _dialect(self) -> Dialect:
        return "roll20" if self._play.rule(NOTATION) == "roll20" else "standard"

    @cached_property
    def _macros(self) -> dict[str, str]:
        return self._play.records.macros()

    @cached_property
    def _who(self) -> Character | None:
        return seating.current(self._play) if self._play.maybe_table else None

    @cached_property
    def _numbers(self) -> dict[str, str]:
        numbers = self._who.sheet.numbers() if self._who else {}
        return {fold(name).replace(" ", "_"): str(value) for name, value in numbers.items()}
