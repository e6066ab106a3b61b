"""Reading what follows a system's id: all of it is used, or it is refused."""

import re
from collections.abc import Callable
from functools import cache
from typing import NoReturn, TypeAlias

from rules.dice.words import EDGE, EDGES, LOCAL_EDGES, WORD_END
from rules.message import Text, _, code, spaced
from rules.systems.statement import Alias, Ask, UsageError, Word
from rules.systems.system import Request, System
from rules.text import shorten

Sheet: TypeAlias = Callable[[str], int | None]

_MOST_MODIFIER = 999
_GAP = re.compile(r"[\s,、:=]*")
_MARK = re.compile(r"(?:#|//|!)\s*")
_NUMBER = re.compile(r"([-+]?)\s*([0-9]{1,9})(?![0-9]|\.[0-9]|d[0-9]|(?:st|nd|rd|th)\b)", re.I)
_WORD = re.compile(r"[a-zà-öø-ɏ]+(?:['-][^\W\d_]+)*", re.I)
_NAME = re.compile(r"([-+]?)\s*([^\W\d]\w*(?: [^\W\d]\w*){0,3})")
_NO_LABEL = re.compile(
    r"^[-+*/^%<>=≥≤.@)]|;|(?<!\w)d?[0-9]+(?![0-9]|(?:st|nd|rd|th)\b)|^[a-z]{1,2}[0-9]|(?<!\w)[-+]\w|\+",
    re.I,
)
_LATE_EDGE = re.compile(rf"\b{EDGE}", re.I)
_OPTIONAL = re.compile(r"\[([^]]*)\]")
_GROUP = re.compile(r"\{([0-9])\}")


def read(system: System, text: str, numbers: Sheet | None) -> Request:
    """`text` is one plain line, without the id."""
    return _Reader(system, text.lstrip(" :"), numbers).request()


def respelt(alias: Alias, text: str, at: int = 0) -> tuple[str, str] | None:
    """Our form for an alias that stands at `at`, and the text after it."""
    if not (found := _compiled(alias.pattern).match(text, at)):
        return None
    form = _filled(alias.form, found) if isinstance(alias.form, str) else alias.form(found)
    rest = text[found.end() :]
    if alias.refusal:
        offers = [" ".join(f"{one} {rest}".split()) for one in form.split("|") if one]
        raise UsageError(alias.refusal, offers)
    return form, rest


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?:{pattern}){WORD_END}", re.I)


def _filled(form: str, found: re.Match[str]) -> str:
    def if_matched(part: re.Match[str]) -> str:
        return part[1] if all(found[int(group)] for group in _GROUP.findall(part[1])) else ""

    return _GROUP.sub(lambda group: found[int(group[1])] or "", _OPTIONAL.sub(if_matched, form))


class _Reader:
    def __init__(self, system: System, text: str, numbers: Sheet | None) -> None:
        self.system, self.text, self.numbers = system, text, numbers
        self.words = {name: word for word in system.words for name in (word.name, *word.also)}
        self.ask, self.at, self.label = Ask(), 0, ""
        self.named: tuple[str, ...] = ()
        self.respelt_to = 0
        self.after_value = False

    def request(self) -> Request:
        while self._more() and (self._respell() or self._word() or self._number() or self._name()):
            pass
        rest = self.text[self.at :]
        mark = _MARK.match(rest)
        if not mark and _NO_LABEL.search(rest):
            self._refuse(
                _("“{text}” does not fit here. A label can follow #.", text=shorten(rest, 40))
            )
        self._complete()
        system, ask = self.system, self.ask
        pools = tuple(system.pools(ask))
        if (dice := sum(pool.size for pool in pools)) > system.most_dice:
            most = system.most_dice
            self._refuse(_("That is {dice} dice. The most is {most}.", dice=dice, most=most))
        spelling = system.spell(ask)
        edge = None if mark else _LATE_EDGE.search(rest)
        if edge and (short := EDGES.get(edge[0].lower())) in self.words:
            label = " ".join(_LATE_EDGE.sub("", rest).split())
            offers = f"{spelling} {short} # {label}", f"{spelling} # {rest}"
            raise UsageError(
                _("Is “{word}” part of the roll or of its label?", word=edge[0]), offers
            )
        label = rest[mark.end() :] if mark else rest
        return Request(system, ask, pools, spelling, label or self.label, named=self.named)

    def _more(self) -> bool:
        self.at = self._past_gap()
        return self.at < len(self.text)

    def _past_gap(self) -> int:
        gap = _GAP.match(self.text, self.at)
        return gap.end() if gap else self.at

    def _respell(self) -> bool:
        for alias in self.system.spellings if self.at >= self.respelt_to else ():
            if found := respelt(alias, self.text, self.at):
                self.text = f"{self.text[: self.at]} {found[0]} {found[1]}"
                self.respelt_to = self.at + len(found[0]) + 1
                return True
        return False

    def _word(self) -> bool:
        if not (found := _WORD.match(self.text, self.at)):
            return False
        typed = found[0].lower()
        if typed in LOCAL_EDGES and not (self.numbers and self.numbers(typed) is not None):
            typed = LOCAL_EDGES[typed]
        if not (word := self.words.get(typed)):
            return False
        self.at = found.end()
        value = self._value(word)
        if word.name in self.ask and (word.span or word.group):
            self._refuse(_("{word} is there twice.", word=code(word.name)))
        for other in self.system.words if word.group else ():
            if other.group == word.group and other.name in self.ask:
                one, two = code(other.name), code(word.name)
                self._refuse(_("{one} and {other} do not go together.", one=one, other=two))
        self.ask[word.name] = value
        if typed != word.name:
            self.ask[f"as {typed}"] = 1
        return True

    def _value(self, word: Word) -> int:
        self.after_value = False
        if not word.span:
            return 1
        low, high = word.span
        found = _NUMBER.match(self.text, self._past_gap())
        value = word.alone
        if found and not (found[1] and word.alone is not None):
            self.at, self.after_value, value = found.end(), True, int(found[1] + found[2])
        if value is None or not low <= value <= high:
            self._out_of_range(word.name, low, high)
        return value

    def _number(self) -> bool:
        if not (found := _NUMBER.match(self.text, self.at)):
            return False
        return self._use(found[1], int(found[2]), found.end())

    def _name(self) -> bool:
        """The longest name on the sheet, where a number could stand."""
        if not self.numbers or not (found := _NAME.match(self.text, self.at)):
            return False
        parts = found[2].split()
        for count in range(len(parts), 0, -1):
            name = " ".join(parts[:count])
            if (value := self.numbers(name.casefold())) is not None:
                if used := self._use(found[1], value, found.start(2) + len(name)):
                    self.label = f"{self.label} {found[1]} {name.replace('_', ' ')}".strip(" +")
                    self.named += (name,)
                return used
        return False

    def _use(self, sign: str, size: int, end: int) -> bool:
        main, ask = self.system.main, self.ask
        if main is None:
            return False
        value = -size if sign == "-" else size
        free = next((key for key in main.keys if key not in ask), None)
        if sign and main.signs == "apart":
            ask["mod"] += value
        elif free:
            ask[free] = value
        elif sign and not self.after_value:
            ask["n"] += value
        else:
            return False
        self.at, self.after_value = end, False
        return True

    def _complete(self) -> None:
        system, ask, main = self.system, self.ask, self.system.main
        instead = next((word for word in main.unless if ask[word]), "") if main else ""
        if instead and "n" in ask:
            self._refuse(_("{word} takes no other number.", word=code(instead)))
        if main and not instead:
            for key in main.keys:
                if key not in ask and main.signs != "modifier":
                    self._refuse(_("A number is missing."))
                ask[key] = max(ask[key], main.low) if main.floor else ask[key]
                if not main.low <= ask[key] <= main.high:
                    self._out_of_range(main.hint.split()[0].strip("[]"), main.low, main.high)
        if abs(ask.mod) > _MOST_MODIFIER:
            self._out_of_range("±M", -_MOST_MODIFIER, _MOST_MODIFIER)
        for word in system.words:
            if word.default:
                ask.setdefault(word.name, word.default)
        if system.settle and (reason := system.settle(ask)):
            self._refuse(reason)

    def _out_of_range(self, what: str, low: int, high: int) -> NoReturn:
        self._refuse(
            _("{word} takes a number from {low} to {high}.", word=code(what), low=low, high=high)
        )

    def _refuse(self, reason: Text) -> NoReturn:
        raise UsageError(spaced(reason, _("Usage: {usage}", usage=code(self.system.usage))))
