"""The numbers that a game keeps on a character, conflict, scene or campaign."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import groupby
from typing import ClassVar, Literal, Self, TypeVar

from pydantic import ValidationError

from rules.errors import RuleError
from rules.message import Message, Text, _
from rules.model import Variant
from rules.sheets import Entry, Gauge, lines, pools, read
from rules.sheets.local_names import among
from rules.text import adjusted, fold, pick_word, quoted

L = TypeVar("L", bound="GameState")


class GameState(Variant):
    """A game's own state. `/set` reaches every whole-number field unless these are overridden."""

    def numbers(self) -> dict[str, int | str]:
        """What `/set` can change, by the name that a player types."""
        return {name.replace("_", " "): n for name, n in self.__dict__.items() if type(n) is int}

    def number(self, field: str) -> int | str:
        """One of `numbers`, or 0 if it has gone. For a sheet with many to work out, override it."""
        return self.numbers().get(field, 0)

    def with_number(self, field: str, typed: str) -> Self:
        """A copy with one of `numbers` changed to `7`, or by `+2` or `-3`."""
        value = adjusted(int(self.number(field)), typed)
        return self.evolve(**{field.replace(" ", "_"): value})

    def portable(self) -> Self:
        """A conflict's state as an export holds it: with no way to a secret."""
        return self

    def field_named(self, typed: str) -> str:
        typed, names = typed.replace("_", " "), self.numbers()
        return pick_word(among(typed, names) or typed, names, _("number"))

    def corrected(self, field: str, typed: str) -> Self:
        with in_range(field):
            return self.with_number(field, typed)

    def as_a(self, kind: type[L]) -> L:
        if not isinstance(self, kind):
            raise RuleError(
                _("That belongs to another game. /campaign show says which one is here.")
            )
        return self


class Blank(GameState):
    """For a game that keeps nothing there."""

    kind: Literal["blank"] = "blank"


class Sheet(GameState):
    """A character's or a foe's numbers. Every field has a default."""

    keywords: ClassVar[tuple[str, ...]] = ()
    """The words that start an entry which may hold no number, and so is no title."""

    most_entries: ClassVar[int] = lines.MAX_ENTRIES
    """In one paste."""

    def roll_names(self) -> dict[str, int | str]:
        """What each name in a roll stands for."""
        return self.numbers()

    def as_text(self) -> str:
        """The sheet as `pasted` reads it."""
        return ", ".join(f"{field} {value}" for field, value in self.numbers().items())

    def edits(self, opened_with: str, text: str) -> str:
        """What to paste for its form. What play has changed since stands, unless it was edited."""
        (typed, titles), current = read(text, self.keywords), read(self.as_text(), self.keywords)
        then = {entry.text for entry in read(opened_with, self.keywords).entries}
        now = {entry.text for entry in current.entries}
        if then == now:
            return text
        typed = [entry for entry in typed if entry.text in now or entry.text not in then]
        edited = {fold(entry.name) for entry in typed if entry.numbers}
        played = [e for e in current.entries if e.text not in then and fold(e.name) not in edited]
        return "\n".join([*(f"# {title}" for title in titles), *_lines(played), *_lines(typed)])

    def pasted(self, text: str, left_out: list[str] | None = None, form: bool = False) -> Self:
        """A copy with every entry of a text such as `PHY 12, stealth 14` applied.

        What has no place on it, such as a title, goes in `left_out`; without that it is refused.
        In a `form`, which is an edited `as_text`, a deleted entry may mean a removal.
        """
        reading = read(text, self.keywords)
        entries = list(self.understood(reading.entries))
        lines.require_few(len(entries))
        unused = [f"({e.aside})" for e in entries if e.aside and not self.uses_aside(e)]
        if left_out is not None:
            left_out += reading.titles + unused
        elif stray := reading.titles + unused:
            raise RuleError(
                _("{entry} has no place on this sheet. Leave it out.", entry=quoted(stray[0]))
            )
        seen: dict[str, Entry] = {}
        for entry in (e for e in entries if (e.numbers or e.dice) and not e.keyword):
            first = seen.setdefault(name := self.spelt(entry.name), entry)
            if (first.numbers, first.dice) != (entry.numbers, entry.dice):
                raise pools.said_twice(name, first.value, entry.value)
        return self.with_entries(entries, form)

    def with_entries(self, entries: list[Entry], form: bool) -> Self:
        """Pools come last, as other entries may set their size."""
        sheet = self
        about: dict[str, list[Entry]] = {}
        for entry in entries:
            pool = self.spelt(pools.pool_and_part(entry.name)[0]) if entry.is_numeric else ""
            if pool in self.gauges():
                about.setdefault(pool, []).append(entry)
                continue
            with in_range(quoted(entry.text)):
                sheet = sheet.with_entry(entry)
        for pool, said in about.items():
            was = sheet.gauges().get(pool, Gauge(0, 0))
            gauge = pools.filled(pool, was, said, partial(sheet.is_size, pool))
            with in_range(quoted(said[0].text)):
                sheet = sheet.with_gauge(pool, gauge)
        return sheet

    # What a game declares

    def understood(self, entries: list[Entry]) -> Iterable[Entry]:
        """The entries to apply. A game picks out those that are more than a name and a value."""
        return (part for entry in entries for part in entry.parts())

    def spelt(self, name: str) -> str:
        """The sheet's own name for what was typed."""
        return fold(name)

    def uses_aside(self, entry: Entry) -> bool:
        return False

    def with_entry(self, entry: Entry) -> Self:
        number = entry.whole()
        return self.with_number(self.field_named(entry.name), f"={number}")

    def gauges(self) -> dict[str, Gauge]:
        """The pools, which play spends."""
        return {}

    def counters(self) -> dict[str, Gauge]:
        """Those of its `numbers` that `/counter list` shows, such as uses and slots."""
        return {}

    def is_size(self, pool: str, number: int) -> bool:
        """Whether a lone number is that pool's size, or else what is left of it."""
        return True

    def with_gauge(self, pool: str, gauge: Gauge) -> Self:
        raise NotImplementedError

    def spendable(self) -> dict[str, Gauge]:
        """The pools that a goal can change."""
        return {pool: gauge for pool, gauge in self.gauges().items() if gauge.most}

    def holding(self, pool: str, now: int) -> Self:
        return self.with_gauge(pool, self.gauges()[pool]._replace(now=now))


def _lines(entries: list[Entry]) -> list[str]:
    return [", ".join(e.text for e in line) for _unused, line in groupby(entries, lambda e: e.line)]


@contextmanager
def in_range(what: Text) -> Iterator[None]:
    """Refuses, in the bot's own words, a value that a model does not take."""
    try:
        yield
    except ValidationError as error:
        raise out_of_range(what, error) from None


def limit_passed(error: ValidationError) -> Text | None:
    """Which limit a value is past, in our own words and never the library's.

    A validator gives its own reason as `ValueError(_("the most is 3"))`.
    """
    # A field of several types has a problem for each, and only one of them is about a limit.
    for problem in error.errors():
        match problem.get("ctx"):
            case {"error": ValueError(args=[Message() as reason])}:
                return reason
            case {"ge": limit}:
                return _("the least is {limit}", limit=_shown(limit))
            case {"gt": limit}:
                return _("it must be more than {limit}", limit=_shown(limit))
            case {"le": limit}:
                return _("the most is {limit}", limit=_shown(limit))
            case {"lt": limit}:
                return _("it must be less than {limit}", limit=_shown(limit))
            case {"max_length": limit}:
                return _("the longest is {limit}", limit=limit)
            case {"min_length": limit}:
                return _("the shortest is {limit}", limit=limit)
    return None


def _shown(limit: object) -> Text:
    return limit if isinstance(limit, int) else str(limit)


def out_of_range(what: Text, error: ValidationError) -> RuleError:
    if reason := limit_passed(error):
        return RuleError(_("That is out of range for {what}: {reason}.", what=what, reason=reason))
    return RuleError(_("That is not a value that {what} can have.", what=what))
