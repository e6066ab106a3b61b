"""The board: one pinned message that shows a conflict as it stands."""

from collections.abc import Callable

from bot.cards.blocks import Block, Small, markdown
from bot.cards.card import Button, Card, Control, Style
from bot.cards.game_cards import GameCards
from bot.cards.goals import goal_line
from bot.cards.panels import JOIN, MY_TURN, next_button
from bot.cards.parcels import TEXT_LIMIT
from bot.cards.render import awaited
from bot.cards.sheets import condition_of
from bot.cards.waits import NUDGE, WAITING, waiting_for
from bot.locales import ENGLISH
from rules.message import Text, _, bold, capital, code, dotted, spaced, struck
from rules.state.character import Character, Side
from rules.state.scene import Conflict, Seat
from rules.state.table import Table

_HEADINGS = {Side.PARTY: _("Party"), Side.ALLY: _("Allies"), Side.FOE: _("Foes")}
_MORE = Small(_("Abridged. /conflict show has it all."))


def board(table: Table, conflict: Conflict) -> Card:
    """Always one message: each section gives up its last lines until they all fit."""
    sections = board_sections(table, conflict, lambda who: not who.veiled)
    room = TEXT_LIMIT - 400
    if sum(map(_size, sections)) > room:
        who = table.characters.get(conflict.turn or "")
        up: list[Block] = [spaced("▶", _("{who}'s turn", who=bold(who)))] if who else []
        sections = [up, *_abridged(sections, room - _size(up)), [_MORE]]
    lines = [line for section in sections for line in section]
    return Card(board_title(table, conflict), lines, controls=board_controls(table, conflict))


def closed_board(name: str) -> Card:
    title = dotted(name or _("The conflict"), _("closed"))
    return Card(title, [Small(_("/log has what happened."))])


def board_title(table: Table, conflict: Conflict) -> Text:
    return dotted(conflict.title, capital(table.game.round_words.numbered(conflict.round)))


def board_sections(
    table: Table, conflict: Conflict, may_see: Callable[[Character], bool]
) -> list[list[Block]]:
    groups = {_("Turn order"): conflict.seats}
    if not _in_order(table):
        groups = {
            heading: tuple(s for s in conflict.seats if table.characters[s.character].side is side)
            for side, heading in _HEADINGS.items()
        }
    sections = [[line for line in GameCards.of(table.game).board(table) if line]]
    sections += [
        [Small(heading), *(_seat_line(table, conflict, seat, may_see) for seat in seats)]
        for heading, seats in groups.items()
        if seats
    ]
    if not conflict.seats:
        sections.append([_("Nobody is here yet. Press Join, or just act.")])
    if goals := table.scene.goals:
        sections.append([Small(_("Goals")), *(goal_line(table, goal) for goal in goals)])
    waits = dict.fromkeys(
        waiting_for(awaited(table, prompt), prompt.topic(table.characters))
        for prompt in table.scene.waits
    )
    return [*sections, [spaced("⏳", wait) for wait in waits]]


def board_controls(table: Table, conflict: Conflict) -> list[Control]:
    controls: list[Control] = [
        Button(_("My turn"), MY_TURN(), Style.MAIN),
        Button(_("Join"), JOIN()),
        next_button(table, conflict),
    ]
    if table.scene.waits:
        controls.append(Button(_("Waiting"), WAITING()))
    elif conflict.turn:
        controls.append(Button(_("Nudge"), NUDGE()))
    return [*controls, *GameCards.of(table.game).board_controls(table)]


def _in_order(table: Table) -> bool:
    return table.game.takes_turns and not table.game.names_next


def _seat_line(
    table: Table, conflict: Conflict, seat: Seat, may_see: Callable[[Character], bool]
) -> Text:
    who = table.characters[seat.character]
    shown = may_see(who)
    name = spaced(
        "▶" if conflict.turn == who.id else "✓" if seat.acted else "",
        code(seat.initiative) if seat.initiative is not None and shown else "",
        struck(who) if table.game.is_out(who) else bold(who),
    )
    side = _("ally") if who.side is Side.ALLY and _in_order(table) else ""
    numbers = GameCards.of(table.game).summary(table, who) if shown else _("numbers secret")
    return dotted(name, side, numbers, condition_of(who), _("away") if seat.away else "")


def _size(lines: list[Block]) -> int:
    return sum(len(markdown(line, ENGLISH)) + 1 for line in lines)


def _abridged(sections: list[list[Block]], room: int) -> list[list[Block]]:
    """Short sections stay whole, and the long ones share what is left."""
    kept: list[list[Block]] = [[] for _section in sections]
    order = sorted(range(len(sections)), key=lambda i: _size(sections[i]))
    for done, index in enumerate(order):
        share = room // (len(order) - done)
        for line in sections[index]:
            if (size := _size([line])) > share:
                more = len(sections[index]) - len(kept[index])
                kept[index].append(spaced("…", _("{count} more", count=more)))
                break
            kept[index].append(line)
            share -= size
            room -= size
    return kept
