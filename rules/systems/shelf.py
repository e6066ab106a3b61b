"""A set of systems: which of them a text means, and which to suggest."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from rules.dice.limits import MAX_LENGTH, MAX_RESULTS
from rules.dice.words import WORD_END
from rules.message import _
from rules.systems.reader import Sheet, read, respelt
from rules.systems.statement import UsageError, Word
from rules.systems.system import Request, System
from rules.text import fold, lookup, plain, suggestions

_REPEAT = re.compile(r"([0-9]{1,9})(?: ?# ?| ?x | )(?=\S)", re.I)
_ID = re.compile(rf"[a-z0-9]+{WORD_END}(?![@<>(])", re.I)
_ID_AND_NUMBER = re.compile(rf"[a-z]+(?=[0-9]+{WORD_END})", re.I)
_WORD = re.compile(r"[^\W\d]+")
_NEXT_WORD = re.compile(rf"[ :&,]*({_WORD.pattern})")
_TELLING = 7  # letters of a name: `vampire` means a game, where `sword` need not


class Suggestion(NamedTuple):
    system: System
    value: str
    """A roll that works, to fill in. Show the system's `usage` and `name` with it."""


class Shelf:
    def __init__(self, systems: Iterable[System], unlisted: Iterable[System] = ()) -> None:
        self.systems = tuple(systems)
        """Those that are suggested, and that a campaign can play."""
        every = (*self.systems, *unlisted)
        self._by_id = {name: system for system in every for name in (system.id, *system.also)}
        self.aliases = [(system, alias) for system in every for alias in system.aliases]

    def parse(self, text: str, numbers: Sheet | None = None) -> Request | None:
        if len(text) > MAX_LENGTH:
            return None  # `rules.dice` refuses it, in the same words as any other roll
        text, times = plain(text), 1
        if repeat := _REPEAT.match(text):
            text, times = text[repeat.end() :], int(repeat[1])
        if not (found := self._split(text)):
            return None
        if not 1 <= times <= MAX_RESULTS:
            raise UsageError(_("A roll can be made 1 to {most} times.", most=MAX_RESULTS))
        return read(*found, numbers)._replace(times=times)

    def find(self, typed: str) -> System | None:
        """By id or by name, or by a part of either. Refuses what could be several."""
        names = self._names()
        if exact := names.get(fold(typed)):
            return exact
        return lookup(typed, [(system.name, system) for system in self.systems])

    def meant(self, text: str) -> Suggestion | None:
        """The one system whose name the text starts with a part of, as in `vampire 5`."""
        text = plain(text)
        start = repeat.end() if (repeat := _REPEAT.match(text)) else 0
        typed, fitting, end = " ", list(self.systems), start
        while word := _NEXT_WORD.match(text, end):
            longer = f"{typed}{fold(word[1])} "
            if not (still := [system for system in fitting if longer in _words_of(system.name)]):
                break
            typed, fitting, end = longer, still, word.end()
        if len(fitting) > 1 or len(typed.replace(" ", "")) < _TELLING:
            return None
        respelling = f"{text[:start]}{fitting[0].id} {text[end:].strip()}".strip()
        return Suggestion(fitting[0], self._as_far_as_it_works(fitting[0], respelling))

    def suggest(self, typed: str) -> list[Suggestion]:
        """For what has been typed so far: the system that it starts with, or those it may name."""
        try:
            if found := self._split(plain(typed)):
                system, rest = found
                if rest.strip():
                    return [Suggestion(system, self._as_far_as_it_works(system, typed))]
        except UsageError:
            found = None
        names = self._names() | {system.name: system for system in self.systems}
        meant = [found[0]] if found else []
        meant += [names[name] for name in suggestions(typed, names)]
        unique = {system.id: system for system in meant}
        return [Suggestion(system, system.example) for system in unique.values()]

    def continuations(self, suggestion: Suggestion) -> list[str]:
        """The suggested roll with each word that it could still take."""
        system, value = suggestion
        request, found = self.parse(value), []
        for word in system.words if request else ():
            number = "" if word.alone is not None or not word.span else _some(word)
            with suppress(UsageError):
                longer = self.parse(text := f"{value} {word.name} {number}".strip())
                if request and longer and longer.spelling != request.spelling:
                    found.append(text)
        return found

    def _as_far_as_it_works(self, system: System, typed: str) -> str:
        try:
            self.parse(typed)
        except UsageError:
            return system.example
        return plain(typed)

    def _names(self) -> dict[str, System]:
        return {name: system for system in self.systems for name in (system.id, *system.also)}

    def _split(self, text: str) -> tuple[System, str] | None:
        if (found := _ID.match(text)) and (system := self._by_id.get(found[0].lower())):
            return system, text[found.end() :]
        for system, alias in self.aliases:
            if parts := respelt(alias, text):
                return system, " ".join(parts).removeprefix(system.id)
        if (found := _ID_AND_NUMBER.match(text)) and (system := self._by_id.get(found[0].lower())):
            return system, text[found.end() :]
        return None


def _words_of(name: str) -> str:
    return f" {' '.join(_WORD.findall(fold(name)))} "


def _some(word: Word) -> int:
    """A number that the word takes, other than its default."""
    low, high = word.span or (0, 0)
    return min(max(low, (word.default or 1) + 1), high)
