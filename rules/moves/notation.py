"""Reading dice as one player means them: in the table's dialect, with their names filled in."""

import re
from collections.abc import Mapping
from functools import cached_property

from rules.dice import Dialect, NotationError, Request, is_macro_name, numbers_only, parse
from rules.engine.play import Play
from rules.errors import RuleError
from rules.keyboard import words
from rules.message import Text, _, joined
from rules.moves import seating
from rules.sheets.local_names import among
from rules.state.character import Character
from rules.state.game_state import Sheet
from rules.state.house_rules import NOTATION
from rules.systems.stored import Stored, with_outcomes
from rules.text import fold, lookup, one_line, shorten

_LONGEST_NAME = 6
"""In words."""
_MEANING_SHOWN = 300
_WORD_GAP = re.compile(r"( |(?<=[^\W\d])(?:['’] |[-'’‐–])(?=[^\W\d]))")
# Labels and tags are passed over. A name can only start a roll or follow a sign.
_PHRASE = re.compile(
    r"\[[^]]*\]|(?:(?<![0-9])#|//| !).*"
    rf"|(?:^|(?<=[-+*/(;{{<>=#])) ?(?P<words>[^\W\d]\w*(?:{_WORD_GAP.pattern}\w+)+)"
)
_SPECIALTY = re.compile(r"[^\W\d]{2,}(?: [^\W\d]+){0,3} \([^\W\d]+(?: [^\W\d]+){0,3}\)")
"""Such as `Fighting (Brawl)`."""


class Misread(RuleError):  # noqa: N818
    """Notation that was refused. A subclass says what a spelling on offer would be used for."""

    def __init__(self, error: NotationError) -> None:
        super().__init__(error.message)
        self.error = error


def shared_macros(play: Play) -> Mapping[str, str]:
    return play.maybe_table.campaign.macros if play.maybe_table else {}


class Reader:
    """Looks up macros and the sheet only when the text holds a name.

    `sheet` stands in for the acting character's. `lent` are macros to use after the actor's own,
    and before the campaign's.
    """

    def __init__(
        self,
        play: Play,
        openly: bool,
        sheet: Sheet | None = None,
        lent: Mapping[str, str] | None = None,
    ) -> None:
        self._sheet = sheet
        self._lent = lent or {}
        self._play = play
        self._openly = openly
        self._outcomes: set[str] = set()
        self.notes: list[Text] = []
        """What each name stood for, and how each doubtful spelling was read."""

    def read(self, typed: str) -> Request:
        """Plain dice. They take the outcomes of a macro among them."""
        self._outcomes.clear()
        request = parse(self.joined(typed), dialect=self._dialect, names=self.meaning)
        self.notes += request.notes
        if len(self._outcomes) > 1:
            raise RuleError(_("Those macros have different outcomes. Roll one at a time."))
        return with_outcomes(request, *self._outcomes) if self._outcomes else request

    def joined(self, typed: str) -> str:
        """With underscores in each name of several words, as notation spells it."""
        text = one_line(typed)
        found = _SPECIALTY.match(text)
        if found and self._name(name := "_".join(words(fold(found[0])))):
            text = name + text[found.end() :]
        return _PHRASE.sub(self._join, text)

    def meaning(self, word: str) -> str | None:
        """The sheet comes first, as it belongs to this character and a macro to any."""
        if (name := self._name(word)) is None:
            return None
        if name not in self._numbers:
            return self._macro(name)
        self._require_discretion()
        whose = _("{who}'s {name}", who=self._who, name=name) if self._who else name
        return self._noted(whose, self._numbers[name])

    def macros_in(self, typed: str) -> dict[str, str]:
        names = map(self._name, re.findall(r"\w+", self.joined(typed)))
        return {name: self._macros[name] for name in names if name in self._macros}

    def names(self) -> tuple[list[str], list[str]]:
        """Those that hold dice, and those that are plain numbers."""
        usable = {name: text for name, text in self._numbers.items() if is_macro_name(name)}
        meanings = usable | {name: m for name, m in self._macros.items() if name not in usable}
        numbers = list(filter(numbers_only(meanings.get), meanings))
        return [name for name in meanings if name not in numbers], numbers

    def _require_discretion(self) -> None:
        if self._who and self._who.veiled and self._openly:
            raise RuleError(
                _(
                    "{who}'s numbers are secret. Keep this private, or type the number.",
                    who=self._who,
                )
            )

    def _macro(self, name: str) -> str:
        macro = Stored.read(self._macros[name])
        if macro.is_system:
            raise RuleError(_("{name} is a game's whole roll, so it must come first.", name=name))
        if macro.outcomes:
            self._outcomes.add(macro.outcomes)
        return self._noted(name, self.joined(macro.roll))

    def has_name(self, typed: str) -> bool:
        """As it stands, and not as another language's word for one of the sheet's."""
        return self._own_name(typed) is not None

    def _name(self, typed: str) -> str | None:
        return self._own_name(typed) or among(typed, self._numbers) or None

    def _own_name(self, typed: str) -> str | None:
        """Only a whole name counts, as part of one could as well be notation or a label."""
        if (word := fold(typed)) in self._numbers:
            return word
        if not is_macro_name(word):
            return None
        return lookup(word, ((name, name) for name in (*self._numbers, *self._macros)), whole=True)

    def _join(self, found: re.Match[str]) -> str:
        if not found["words"]:
            return found[0]
        pieces = _WORD_GAP.split(found["words"])
        lead = found[0].removesuffix(found["words"])
        for end in reversed(range(3, min(len(pieces), 2 * _LONGEST_NAME) + 1, 2)):
            name = "_".join(pieces[:end:2])
            if not (is_macro_name(pieces[0]) and self._name(name)):
                continue
            # In `str-dex`, where str is a name itself, the dash is a minus.
            if "-" not in pieces[:end] or not self._name("_".join(pieces[: pieces.index("-") : 2])):
                return lead + name + self._joined_past_minus("".join(pieces[end:]))
        return lead + self._joined_past_minus(found["words"])

    def _joined_past_minus(self, words: str) -> str:
        before, minus, after = words.partition("-")
        return before + minus + self.joined(after) if minus and " " not in before else words

    def _noted(self, name: Text, meaning: str) -> str:
        if (note := joined(" = ", (name, shorten(meaning, _MEANING_SHOWN)))) not in self.notes:
            self.notes.append(note)
        return meaning

    @property
    def _dialect(self) -> Dialect:
        return "roll20" if self._play.rule(NOTATION) == "roll20" else "standard"

    @cached_property
    def _macros(self) -> dict[str, str]:
        return {**shared_macros(self._play), **self._lent, **self._play.records.macros()}

    @cached_property
    def _who(self) -> Character | None:
        return seating.current(self._play) if self._play.maybe_table and not self._sheet else None

    @cached_property
    def _numbers(self) -> dict[str, str]:
        sheet = self._who.sheet if self._who else self._sheet
        numbers = sheet.roll_names() if sheet else {}
        if self._who and self._who.counters:
            numbers = {one.name: one.value for one in self._who.counters} | numbers
        return {fold(name).replace(" ", "_"): str(value) for name, value in numbers.items()}
