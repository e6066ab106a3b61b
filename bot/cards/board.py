"""The board: one pinned message that shows a conflict as it stands."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from bot.cards.actions import view
from bot.cards.blocks import Block, Divider, Heading, Kept, Small
from bot.cards.card import Button, Card, Control, Style, Tone, buttons_first
from bot.cards.clocks import CLOCKS, clock_line
from bot.cards.game_cards import GameCards
from bot.cards.goals import goal_words, terms_of
from bot.cards.kept_with import kept_with
from bot.cards.lineup import DIVIDER, Lineup, Section, more
from bot.cards.paging import Page
from bot.cards.panels import GM_PANEL, JOIN, MY_TURN, next_button
from bot.cards.render import awaited
from bot.cards.sheets import counter_line
from bot.cards.waits import NUDGE, WAITING, waiting_for
from rules.engine.play import Play
from rules.message import Text, _, bold, capital, dotted, spaced
from rules.moves.counters import THE_PARTY
from rules.state.campaign import Campaign
from rules.state.goal import Goal
from rules.state.ruleset import RoundWords
from rules.state.scene import Conflict
from rules.state.table import Table

PAGE_LINES = 15


class Room(NamedTuple):
    """The most lines of each kind."""

    combatants: int
    others: int


_ROOMS = (Room(20, 8), Room(12, 4), Room(6, 2), Room(3, 1))

_GOALS, _CLOCKS, _COUNTERS = (Kept(Small(heading)) for heading in (_("Goals"), CLOCKS, THE_PARTY))
_MY_TURN = Button(_("My turn"), MY_TURN(), Style.MAIN)
_JOIN = Button(_("Join"), JOIN())
_GM = Button(_("GM"), GM_PANEL())
_WAITING = Button(_("Waiting"), WAITING())
_NUDGE = Button(_("Nudge"), NUDGE())


def drafts(table: Table, conflict: Conflict) -> Iterator[Card]:
    """Ever shorter, down to one that is sure to fit a message. The rest is behind a button."""
    lineup, controls = Lineup(table, conflict), board_controls(table, conflict)
    above, below = _above(table, conflict), _below(table)
    longest = len(above[1])
    for _heading, lines in below:
        longest = max(longest, len(lines))
    if len(conflict.seats) <= _ROOMS[0].combatants and longest <= _ROOMS[0].others:
        yield _card(table, conflict, [above, *lineup.whole(), *below], controls)
    controls = buttons_first([*controls, Button(_("Show all"), board_page(0))])
    for room in _ROOMS:
        first, *rest = (_cut(section, room.others) for section in (above, *below))
        yield _card(table, conflict, [first, *lineup.within(room.combatants), *rest], controls)
    who = table.characters.get(conflict.turn or "")
    up = [spaced("▶", _("{who}'s turn", who=bold(who)))] if who else []
    buttons = [control for control in controls if isinstance(control, Button)]
    yield _card(table, conflict, [("", up)], buttons)


def full_board(table: Table, conflict: Conflict, secrets: bool = False) -> Card:
    """However many messages it takes. `secrets` is for a GM."""
    return _card(
        table, conflict, _sections(table, conflict, secrets), board_controls(table, conflict)
    )


@view("board.page")
def board_page(play: Play, start: int) -> Card:
    sections = [
        (heading, [line for line in lines if not isinstance(line, Divider)])
        for heading, lines in _sections(play.table, play.conflict, play.is_gm)
    ]
    page = Page.at(start, PAGE_LINES, sum(len(lines) for _heading, lines in sections))
    shown: list[Section] = []
    passed = 0
    for heading, lines in sections:
        first, last = (max(at - passed, 0) for at in (page.start, page.start + page.size))
        shown.append((heading, lines[first:last]))
        passed += len(lines)
    card = _card(play.table, play.conflict, shown, page.buttons(board_page))
    return replace(card, lines=[*card.lines, Small(page)])


def closed_board(name: str) -> Card:
    title = dotted(name or _("The conflict"), _("closed"))
    return Card(title, [Small(_("/log has what happened."))])


def board_controls(table: Table, conflict: Conflict) -> list[Control]:
    controls: list[Control] = [_MY_TURN, next_button(table, conflict), _JOIN, _GM]
    if table.scene.waits:
        controls.append(_WAITING)
    elif conflict.turn:
        controls.append(_NUDGE)
    return [*controls, *GameCards.of(table.game).board_controls(table)]


def _card(
    table: Table, conflict: Conflict, sections: list[Section], controls: Sequence[Control]
) -> Card:
    lines: list[Block] = [_title(conflict.name, conflict.round, table.game.round_words)]
    for heading, body in sections:
        if body:
            lines += [DIVIDER] if len(lines) > 1 else []
            lines += [heading, *body] if heading else body
    return Card("", lines, Tone.WAIT, controls)


@lru_cache(maxsize=256)
def _title(name: str, round: int, words: RoundWords) -> Kept:
    return Kept(Heading(dotted(name or _("The conflict"), capital(words.numbered(round)))))


def _sections(table: Table, conflict: Conflict, secrets: bool) -> list[Section]:
    return [_above(table, conflict), *Lineup(table, conflict, secrets).whole(), *_below(table)]


def _above(table: Table, conflict: Conflict) -> Section:
    lines = [*filter(None, GameCards.of(table.game).board(table))]
    if not conflict.seats:
        lines.append(_("Nobody is here yet. Press Join, or just act."))
    return "", lines


def _below(table: Table) -> list[Section]:
    scene = table.scene
    sections: list[Section] = []
    if scene.goals:
        # Those still open come first, as a long list is cut from its end.
        goals = sorted(scene.goals, key=lambda goal: not goal.open)
        sections.append((_GOALS, [_goal(goal, terms_of(table, goal)) for goal in goals]))
    sections += _tallies(table.campaign)
    if waits := scene.waits:
        said = [waiting_for(awaited(table, one), one.topic(table.characters)) for one in waits]
        sections.append(("", [spaced("⏳", wait) for wait in dict.fromkeys(said)]))
    return sections


@kept_with
def _goal(goal: Goal, terms: tuple[Text, ...]) -> Kept:
    return Kept(goal_words(goal, terms))


@kept_with
def _tallies(campaign: Campaign) -> list[Section]:
    counters = campaign.counters
    fours = (counters[at : at + 4] for at in range(0, len(counters), 4))
    sections = [
        (_CLOCKS, [Kept(clock_line(clock)) for clock in campaign.clocks]),
        (_COUNTERS, [Kept(counter_line(four)) for four in fours]),
    ]
    return [(heading, lines) for heading, lines in sections if lines]


def _cut(section: Section, most: int) -> Section:
    heading, lines = section
    return (heading, [*lines[:most], more(over)]) if (over := len(lines) - most) > 0 else section
