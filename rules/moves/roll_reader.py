"""Reading whatever `/roll` takes: plain dice, a system's roll, or another bot's name for either."""

import re
from contextlib import suppress
from dataclasses import replace

from rules import dice, systems
from rules.dice import NotationError
from rules.dice.tree import pools
from rules.dice.wrapping import Wrapped
from rules.errors import RuleError
from rules.message import _
from rules.moves.notation import Reader
from rules.sheets.local_names import begins_a_label, english
from rules.systems import Request, System, UsageError
from rules.systems.stored import AnyRequest, Stored
from rules.text import one_line

# A colon after it makes a word a system's id, whatever else has that name.
_FIRST_NAME = re.compile(r"([0-9]+(?: ?# ?| ?x | ))?([-+]?) ?([^\W\d]\w*)(?![\w:])(.*)")
_NUMBER = re.compile(r"[-+]?[0-9]{1,9}")


class RollReader(Reader):
    """A macro or a sheet's entry wins over a system of the same name."""

    def read_any(self, typed: str) -> AnyRequest:
        text = one_line(typed)
        if systems.is_plain(text):
            return self.read(text)
        if request := self._by_name(Wrapped.of(text)):
            return request
        if not self.starts_with_a_name(text):
            text = systems.notation(text) or text
        try:
            return self.read(text)
        except NotationError:
            if not self.starts_with_a_name(text):
                systems.refuse_game_name(text)
            raise

    def read(self, typed: str) -> dice.Request:
        try:
            return super().read(typed)
        except NotationError:
            for part in map(str.strip, typed.split(";")[1:]):
                if not self.starts_with_a_name(part) and systems.parse(part):
                    raise UsageError(_("A game's roll cannot be one of several.")) from None
            raise

    def read_macro(self, name: str) -> AnyRequest:
        """That very macro, even if the sheet has its name too."""
        if name not in self._macros:
            raise RuleError(
                _("You have no macro called {name} any more. See /macro list.", name=name)
            )
        self._numbers.pop(name, None)
        return self.read_any(name)

    def system_roll(self, text: str) -> Request | None:
        """None if it is for `read`."""
        if systems.is_plain(text):
            return None
        found = _FIRST_NAME.fullmatch(self.joined(text))
        if not (found and (name := self._name(found[3]))):
            return self._parsed(text)
        repeat, sign, rest = found[1] or "", found[2], found[4]
        if sign:
            return None
        if name in self._numbers:
            table = self._play.maybe_table
            system = table.game.system if table else None
            return system and self._from_sheet(system, name, repeat, rest)
        macro = Stored.read(self._macros[name])
        if not (macro.is_system and (saved := self._parsed(self._noted(name, macro.roll)))):
            return None
        if not (repeat or rest):
            return saved
        more = self._parsed(f"{repeat}{saved.spelling} {rest}")
        return more and more._replace(
            label=more.label or saved.label, times=more.times if repeat else saved.times
        )

    def starts_with_a_name(self, text: str) -> bool:
        found = _FIRST_NAME.fullmatch(self.joined(text))
        return bool(found and self._name(found[3]))

    def _by_name(self, typed: Wrapped) -> AnyRequest | None:
        if typed.label and self.macros_in(typed.label):
            return None
        request = self._check(typed.roll) or self.system_roll(typed.roll)
        if request and request.label:
            typed.refuse_private()
        return _labelled(request, typed.label) if request and typed.label else request

    def _check(self, text: str) -> AnyRequest | None:
        """One that the game makes from the sheet, such as `stealth adv`."""
        found = _FIRST_NAME.fullmatch(text)
        if not (found and not found[2] and (who := self._who)):
            return None
        if english(found[3]) and self.has_name(found[3]):
            return None
        repeat = found[1] or ""
        game, text = self._play.game, text[len(repeat) :]
        check = game.sheet_roll(self._play, who, text)
        if check is None and (respelt := self._as_on_the_sheet(text)) != text:
            check = game.sheet_roll(self._play, who, respelt)
        if check is None:
            return None
        self._require_discretion()
        self.notes += [check.why] if check.why else []
        request = self._parsed(repeat + check.text) or self.read(repeat + check.text)
        return _labelled(request, check.name)

    def _as_on_the_sheet(self, text: str) -> str:
        """Or a name that is spelt loosely, such as `save dex`, would roll as a bare number."""
        found = _FIRST_NAME.fullmatch(self.joined(text))
        name = self._name(found[3]) if found else None
        return f"{name}{found[4]}" if found and name in self._numbers else text

    def _from_sheet(self, system: System, name: str, repeat: str, rest: str) -> Request | None:
        value = self._numbers[name]
        is_number = _NUMBER.fullmatch(value)
        start = system.for_number(int(value)) if is_number else system.for_dice(value)
        if start is None:
            return None
        try:
            request = self._parsed(f"{repeat}{start} {rest}")
        except UsageError:
            if is_number and not self._holds_dice(name + rest):
                raise
            return None
        if request is None:
            return None
        self.meaning(name)
        added = request.named and request.label.startswith(request.named[0].replace("_", " "))
        label = f"{name.replace('_', ' ')}{' + ' if added else ' '}{request.label}".strip()
        return self._with_carried(request)._replace(label=label)

    def _holds_dice(self, text: str) -> bool:
        with suppress(NotationError):
            return any(pools(self.read(text).jobs[0].node))
        return False

    def _parsed(self, text: str) -> Request | None:
        def number(typed: str) -> int | None:
            is_label = begins_a_label(typed, text) and not self.has_name(typed)
            return None if is_label else self._number(typed)

        request = systems.parse(text, number)
        if request is None or not request.named:
            return request
        for name in request.named:
            self.meaning(name.replace(" ", "_"))
        return self._with_carried(request)

    def _with_carried(self, request: Request) -> Request:
        system, ask = request.system, request.ask
        for word in system.carried:
            if word in self._numbers and word not in ask and self._number(word) is not None:
                fuller = systems.parse(f"{request.spelling} {word} {self.meaning(word)}") or request
                request = request._replace(
                    ask=fuller.ask, pools=fuller.pools, spelling=fuller.spelling
                )
        return request

    def _number(self, typed: str) -> int | None:
        name = self._name(typed.replace(" ", "_"))
        value = self._numbers.get(name) or self._macros[name] if name else ""
        return int(value) if _NUMBER.fullmatch(value) else None


def _labelled(request: AnyRequest, first: str) -> AnyRequest:
    label = f"{first} {request.label}".strip()
    if isinstance(request, Request):
        return request._replace(label=label)
    return replace(request, label=label)
