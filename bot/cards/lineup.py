"""The board's combatants: in turn order, or side by side."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from bot.cards.blocks import Block, Divider, Kept, Marked, Row, Small
from bot.cards.game_cards import GameCards
from bot.cards.kept_with import kept_with
from bot.cards.sheets import condition_of
from rules.message import Text, _, bold, code, dotted, spaced, struck
from rules.state.character import Character, Side
from rules.state.ruleset import Ruleset
from rules.state.scene import Conflict, Seat
from rules.state.table import Table

SMALLEST_GROUP = 3
DIVIDER = Divider()
_HEADINGS: dict[Side, Block] = {
    Side.PARTY: Kept(Small(_("Party"))),
    Side.ALLY: Kept(Small(_("Allies"))),
    Side.FOE: Kept(Small(_("Foes"))),
}
_IN_ORDER = Kept(Small(_("Turn order")))
_NUMBER = re.compile(r" \d+$")

Section = tuple[Block, Sequence[Block]]
"""A heading, which may be blank, and its lines."""
Group = Sequence[Seat]
"""Those who share a row."""


class _Likeness(NamedTuple):
    name: str
    side: Side
    initiative: Text | None


class Lineup:
    """`secrets` shows a GM the numbers of secret foes."""

    def __init__(self, table: Table, conflict: Conflict, secrets: bool = False) -> None:
        self._game = table.game
        self._characters = table.characters
        self._turn = conflict.turn
        self._secrets = secrets
        self._situations = GameCards.of(table.game).situations(table, table.combatants())
        self._sides: dict[Block, list[Seat]] = {_IN_ORDER: [*conflict.seats]}
        if not _goes_in_order(table.game):
            self._sides = {heading: [] for heading in _HEADINGS.values()}
            for seat in conflict.seats:
                self._sides[_HEADINGS[table.characters[seat.character].side]].append(seat)

    def whole(self) -> list[Section]:
        sides = self._sides.items()
        return [(heading, self._rows(zip(seats, strict=True))) for heading, seats in sides if seats]

    def within(self, most: int) -> list[Section]:
        """In so many rows. Groups are folded first, and then the longest sides are cut."""
        fold = sum(map(len, self._sides.values())) > most
        sides = {
            heading: self._folded(seats) if fold else [[seat] for seat in seats]
            for heading, seats in self._sides.items()
            if seats
        }
        rows: dict[Block, list[Block]] = {heading: [] for heading in sides}
        for done, heading in enumerate(sorted(sides, key=lambda heading: len(sides[heading]))):
            share = max(most // (len(sides) - done), 1)
            rows[heading] = self._cut(sides[heading], share)
            most -= min(share, len(sides[heading]))
        return [*rows.items()]

    def _folded(self, seats: list[Seat]) -> list[list[Seat]]:
        """Whoever is on turn steps out of their group."""
        groups: list[list[Seat]] = []
        for _likeness, alike in groupby(seats, self._likeness):
            members = list(alike)
            others = [seat for seat in members if seat.character != self._turn]
            if len(others) < SMALLEST_GROUP or self._characters[others[0].character].is_pc:
                groups += [[seat] for seat in members]
            else:
                groups += [*([seat] for seat in members if seat.character == self._turn), others]
        return groups

    def _cut(self, groups: list[list[Seat]], most: int) -> list[Block]:
        """What is kept starts at the turn."""
        if len(groups) > most:
            at = next((at for at, g in enumerate(groups) if g[0].character == self._turn), 0)
            groups = groups[at:] + groups[:at]
        rows = self._rows(groups[:most])
        left_out = sum(map(len, groups[most:]))
        return [*rows, more(left_out)] if left_out else rows

    def _rows(self, groups: Iterable[Group]) -> list[Block]:
        """A line is drawn wherever the order crosses to the other side."""
        rows: list[Block] = []
        game, secrets, foe, among_foes = self._game, self._secrets, Side.FOE, False
        for seats in groups:
            seat = seats[0]
            who = self._characters[id := seat.character]
            if (who.side is foe) is not among_foes:
                among_foes = not among_foes
                rows += [DIVIDER] if rows else []
            if len(seats) > 1:
                row, acted = self._group(seats), all(one.acted for one in seats)
            else:
                situation, acted = self._situations.get(id), seat.acted
                row = _row(who, game, situation, seat.initiative, seat.away, secrets)
            sign = "▶" if id == self._turn else "✓" if acted else ""
            rows.append(Marked(sign, row) if sign else row)
        return rows

    def _group(self, seats: Group) -> Kept:
        (name, _side, initiative), total = self._likeness(seats[0]), len(seats)
        standing = sum(not self._game.is_out(self._characters[seat.character]) for seat in seats)
        left = _("{count} still fighting", count=standing) if 0 < standing < total else ""
        return Kept(Row(spaced(_named(name, initiative, not standing), f"×{total}"), about=left))

    def _likeness(self, seat: Seat) -> _Likeness:
        who = self._characters[seat.character]
        return _likeness(who, self._game, seat.initiative, self._secrets)


def more(count: int) -> Small:
    return Small(spaced("…", _("{count} more", count=count)))


@kept_with
def _row(
    who: Character, game: Ruleset, situation: Any, initiative: int | None, away: bool, secrets: bool
) -> Kept:
    cards, shown = GameCards.of(game), secrets or not who.veiled
    name = _named(who, _initiative(who, game, initiative, shown), game.is_out(who))
    side = _("ally") if who.side is Side.ALLY and _goes_in_order(game) else ""
    numbers = cards.summary(who, situation) if shown else cards.glimpse(who, situation)
    about = dotted(side, numbers, condition_of(who), _("away") if away else "")
    return Kept(Row(name, cards.meters(who) if shown else (), about))


@kept_with
def _likeness(who: Character, game: Ruleset, initiative: int | None, secrets: bool) -> _Likeness:
    place = _initiative(who, game, initiative, secrets or not who.veiled)
    return _Likeness(_NUMBER.sub("", who.name), who.side, place)


def _initiative(who: Character, game: Ruleset, number: int | None, shown: bool) -> Text | None:
    if number is None or not shown:
        return None
    return GameCards.of(game).initiative(game, who, number)


def _named(name: Text, initiative: Text | None, out: bool) -> Text:
    name = struck(name) if out else bold(name)
    return name if initiative is None else spaced(code(initiative), name)


def _goes_in_order(game: Ruleset) -> bool:
    return game.takes_turns and not game.names_next
