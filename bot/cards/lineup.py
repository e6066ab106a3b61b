"""The board's combatants: in turn order, or side by side."""

import re
from itertools import groupby
from typing import NamedTuple

from bot.cards.blocks import Block, Divider, Row, Small
from bot.cards.game_cards import GameCards
from bot.cards.sheets import condition_of
from rules.message import Text, _, bold, code, dotted, spaced, struck
from rules.state.character import Character, Side
from rules.state.scene import Conflict, Seat
from rules.state.table import Table

SMALLEST_GROUP = 3
_HEADINGS = {Side.PARTY: _("Party"), Side.ALLY: _("Allies"), Side.FOE: _("Foes")}
_IN_ORDER = _("Turn order")
_NUMBER = re.compile(r" \d+$")


class _Likeness(NamedTuple):
    name: str
    side: Side
    initiative: Text | None


class Lineup:
    """Its rows go by their headings. `secrets` shows a GM the numbers of secret foes."""

    def __init__(self, table: Table, conflict: Conflict, secrets: bool = False) -> None:
        self._table = table
        self._turn = conflict.turn
        self._secrets = secrets
        self._cards = GameCards.of(table.game)
        self._in_order = table.game.takes_turns and not table.game.names_next
        sides: dict[Side | None, list[Seat]] = {side: [] for side in (None, *_HEADINGS)}
        for seat in conflict.seats:
            sides[None if self._in_order else self._who(seat).side].append(seat)
        self._sides: dict[Text, list[Seat]] = {
            _HEADINGS[side] if side else _IN_ORDER: seats for side, seats in sides.items() if seats
        }

    def whole(self) -> dict[Text, list[Block]]:
        return {
            heading: self._rows([[seat] for seat in seats])
            for heading, seats in self._sides.items()
        }

    def within(self, most: int) -> dict[Text, list[Block]]:
        """In so many rows. Groups are folded first, and then the longest sides are cut."""
        fold = sum(map(len, self._sides.values())) > most
        sides = {
            heading: self._folded(seats) if fold else [[seat] for seat in seats]
            for heading, seats in self._sides.items()
        }
        rows: dict[Text, list[Block]] = {heading: [] for heading in sides}
        for done, heading in enumerate(sorted(sides, key=lambda heading: len(sides[heading]))):
            share = max(most // (len(sides) - done), 1)
            rows[heading] = self._cut(sides[heading], share)
            most -= min(share, len(sides[heading]))
        return rows

    def _folded(self, seats: list[Seat]) -> list[list[Seat]]:
        """Whoever is on turn steps out of their group."""
        groups: list[list[Seat]] = []
        for _likeness, alike in groupby(seats, self._likeness):
            members = list(alike)
            others = [seat for seat in members if seat.character != self._turn]
            if len(others) < SMALLEST_GROUP or self._who(others[0]).is_pc:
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

    def _rows(self, groups: list[list[Seat]]) -> list[Block]:
        """A line is drawn wherever the order crosses to the other side."""
        rows: list[Block] = []
        for _foes, run in groupby(groups, lambda group: self._who(group[0]).side is Side.FOE):
            rows += [Divider()] if rows else []
            rows += [self._group(seats) if len(seats) > 1 else self._row(seats[0]) for seats in run]
        return rows

    def _row(self, seat: Seat) -> Row:
        table, who = self._table, self._who(seat)
        name = spaced(self._lead(seat), struck(who) if table.game.is_out(who) else bold(who))
        side = _("ally") if who.side is Side.ALLY and self._in_order else ""
        state = dotted(condition_of(who), _("away") if seat.away else "")
        if not self._is_shown(who):
            return Row(name, about=dotted(side, self._cards.glimpse(table, who), state))
        numbers = self._cards.summary(table, who)
        return Row(name, self._cards.meters(table, who), dotted(side, numbers, state))

    def _group(self, seats: list[Seat]) -> Row:
        first, total = seats[0], len(seats)
        standing = sum(not self._table.game.is_out(self._who(seat)) for seat in seats)
        lead = self._lead(first.evolve(acted=all(seat.acted for seat in seats)))
        name = spaced(lead, (bold if standing else struck)(self._likeness(first).name), f"×{total}")
        left = _("{count} still fighting", count=standing) if 0 < standing < total else ""
        return Row(name, about=left)

    def _lead(self, seat: Seat) -> Text:
        initiative = self._initiative(seat)
        return spaced(
            "▶" if seat.character == self._turn else "✓" if seat.acted else "",
            "" if initiative is None else code(initiative),
        )

    def _likeness(self, seat: Seat) -> _Likeness:
        who = self._who(seat)
        return _Likeness(_NUMBER.sub("", who.name), who.side, self._initiative(seat))

    def _initiative(self, seat: Seat) -> Text | None:
        if seat.initiative is None or not self._is_shown(who := self._who(seat)):
            return None
        return self._cards.initiative(self._table, who, seat.initiative)

    def _is_shown(self, who: Character) -> bool:
        return self._secrets or not who.veiled

    def _who(self, seat: Seat) -> Character:
        return self._table.characters[seat.character]


def more(count: int) -> Small:
    return Small(spaced("…", _("{count} more", count=count)))
