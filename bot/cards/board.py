"""The board: one pinned message that shows a conflict as it stands."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.cards.actions import view
from bot.cards.blocks import Block, Divider, Heading, Small
from bot.cards.card import Button, Card, Control, Style, Tone, buttons_first
from bot.cards.clocks import CLOCKS, clock_line
from bot.cards.game_cards import GameCards
from bot.cards.goals import goal_line
from bot.cards.lineup import Lineup, more
from bot.cards.paging import Page
from bot.cards.panels import GM_PANEL, JOIN, MY_TURN, next_button
from bot.cards.render import awaited
from bot.cards.sheets import counter_line
from bot.cards.waits import NUDGE, WAITING, waiting_for
from rules.engine.play import Play
from rules.message import Text, _, bold, capital, dotted, spaced
from rules.moves.counters import THE_PARTY
from rules.state.scene import Conflict
from rules.state.table import Table

PAGE_LINES = 15


class Room(NamedTuple):
    """The most lines of each kind."""

    combatants: int
    others: int


_ROOMS = (Room(20, 8), Room(12, 4), Room(6, 2), Room(3, 1))


class Section(NamedTuple):
    heading: Text
    lines: Sequence[Block]


def drafts(table: Table, conflict: Conflict) -> Iterator[Card]:
    """Ever shorter, down to one that is sure to fit a message. The rest is behind a button."""
    lineup, controls = Lineup(table, conflict), board_controls(table, conflict)
    above, below = _above(table, conflict), _below(table)
    usual, longest = _ROOMS[0], max(len(section.lines) for section in (above, *below))
    if len(conflict.seats) <= usual.combatants and longest <= usual.others:
        yield _card(table, conflict, [above, *_sides(lineup.whole()), *below], controls)
    controls = buttons_first([*controls, Button(_("Show all"), board_page(0))])
    for room in _ROOMS:
        first, *rest = (_cut(section, room.others) for section in (above, *below))
        sides = _sides(lineup.within(room.combatants))
        yield _card(table, conflict, [first, *sides, *rest], controls)
    who = table.characters.get(conflict.turn or "")
    up = [spaced("▶", _("{who}'s turn", who=bold(who)))] if who else []
    buttons = [control for control in controls if isinstance(control, Button)]
    yield _card(table, conflict, [Section("", up)], buttons)


def full_board(table: Table, conflict: Conflict, secrets: bool = False) -> Card:
    """However many messages it takes. `secrets` is for a GM."""
    return _card(
        table, conflict, _sections(table, conflict, secrets), board_controls(table, conflict)
    )


@view("board.page")
def board_page(play: Play, start: int) -> Card:
    sections = [
        Section(heading, [line for line in lines if not isinstance(line, Divider)])
        for heading, lines in _sections(play.table, play.conflict, play.is_gm)
    ]
    page = Page.at(start, PAGE_LINES, sum(len(section.lines) for section in sections))
    shown, passed = [], 0
    for section in sections:
        first, last = (max(at - passed, 0) for at in (page.start, page.start + page.size))
        shown.append(Section(section.heading, section.lines[first:last]))
        passed += len(section.lines)
    card = _card(play.table, play.conflict, shown, page.buttons(board_page))
    return replace(card, lines=[*card.lines, Small(page)])


def closed_board(name: str) -> Card:
    title = dotted(name or _("The conflict"), _("closed"))
    return Card(title, [Small(_("/log has what happened."))])


def board_controls(table: Table, conflict: Conflict) -> list[Control]:
    controls: list[Control] = [
        Button(_("My turn"), MY_TURN(), Style.MAIN),
        next_button(table, conflict),
        Button(_("Join"), JOIN()),
        Button(_("GM"), GM_PANEL()),
    ]
    if table.scene.waits:
        controls.append(Button(_("Waiting"), WAITING()))
    elif conflict.turn:
        controls.append(Button(_("Nudge"), NUDGE()))
    return [*controls, *GameCards.of(table.game).board_controls(table)]


def _card(
    table: Table, conflict: Conflict, sections: list[Section], controls: Sequence[Control]
) -> Card:
    now = capital(table.game.round_words.numbered(conflict.round))
    lines: list[Block] = [Heading(dotted(conflict.title, now))]
    for section in sections:
        if section.lines:
            lines += [Divider() if len(lines) > 1 else "", Small(section.heading), *section.lines]
    return Card(lines=lines, tone=Tone.WAIT, controls=controls)


def _sections(table: Table, conflict: Conflict, secrets: bool) -> list[Section]:
    sides = _sides(Lineup(table, conflict, secrets).whole())
    return [_above(table, conflict), *sides, *_below(table)]


def _sides(sides: dict[Text, list[Block]]) -> list[Section]:
    return [Section(*side) for side in sides.items()]


def _above(table: Table, conflict: Conflict) -> Section:
    lines = [line for line in GameCards.of(table.game).board(table) if line]
    if not conflict.seats:
        lines.append(_("Nobody is here yet. Press Join, or just act."))
    return Section("", lines)


def _below(table: Table) -> list[Section]:
    # Those still open come first, as a long list is cut from its end.
    goals = sorted(table.scene.goals, key=lambda goal: not goal.open)
    counters = table.campaign.counters
    waits = dict.fromkeys(
        waiting_for(awaited(table, prompt), prompt.topic(table.characters))
        for prompt in table.scene.waits
    )
    return [
        Section(_("Goals"), [goal_line(table, goal) for goal in goals]),
        Section(CLOCKS, [*map(clock_line, table.campaign.clocks)]),
        Section(
            THE_PARTY, [counter_line(counters[at : at + 4]) for at in range(0, len(counters), 4)]
        ),
        Section("", [spaced("⏳", wait) for wait in waits]),
    ]


def _cut(section: Section, most: int) -> Section:
    if (over := len(section.lines) - most) <= 0:
        return section
    return Section(section.heading, [*section.lines[:most], more(over)])
