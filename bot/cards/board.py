"""The board: one pinned message that shows a conflict as it stands."""

from collections.abc import Callable

from bot.cards.card import Button, Card, Control, Style
from bot.cards.game_cards import GameCards
from bot.cards.goals import goal_line
from bot.cards.markup import bold, dotted, esc, small
from bot.cards.panels import JOIN, MY_TURN, next_button
from bot.cards.parcels import TEXT_LIMIT
from bot.cards.render import awaited
from bot.cards.sheets import condition_of
from bot.cards.waits import NUDGE, WAITING, awaited_names
from rules.state.character import Character, Side
from rules.state.scene import Conflict, Seat
from rules.state.table import Table
from rules.text import possessive

_HEADINGS = {Side.PARTY: "Party", Side.ALLY: "Allies", Side.FOE: "Foes"}
_MORE = small("Abridged. /conflict show has it all.")


def board(table: Table, conflict: Conflict) -> Card:
    """Always one message: each section gives up its last lines until they all fit."""
    sections = board_sections(table, conflict, lambda who: not who.veiled)
    room = TEXT_LIMIT - 400
    if sum(len(line) + 1 for section in sections for line in section) > room:
        who = table.characters.get(conflict.turn or "")
        up = [f"▶ {bold(possessive(who.name))} turn"] if who else []
        sections = [up, *_abridged(sections, room - len("".join(up))), [_MORE]]
    lines = [line for section in sections for line in section]
    return Card(board_title(table, conflict), lines, controls=board_controls(table, conflict))


def closed_board(name: str) -> Card:
    return Card(f"{esc(name)} · closed", [small("/log has what happened.")])


def board_title(table: Table, conflict: Conflict) -> str:
    return f"{esc(conflict.name)} · {table.game.round_name} {conflict.round}"


def board_sections(
    table: Table, conflict: Conflict, may_see: Callable[[Character], bool]
) -> list[list[str]]:
    cards = GameCards.of(table.game)
    by_side: dict[str, list[str]] = {}
    for seat in conflict.seats:
        who = table.characters[seat.character]
        heading = "Turn order" if _in_order(table) else _HEADINGS[who.side]
        by_side.setdefault(heading, []).append(_seat_line(table, conflict, seat, may_see(who)))
    headings = [h for h in ("Turn order", *_HEADINGS.values()) if h in by_side]
    sections = [[line for line in cards.board(table) if line]]
    sections += [[small(heading), *by_side[heading]] for heading in headings]
    if not conflict.seats:
        sections.append(["Nobody is here yet. Press Join, or just act."])
    if goals := table.scene.goals:
        sections.append([small("Goals"), *(goal_line(table, goal) for goal in goals)])
    waits = (
        f"⏳ Waiting for {esc(awaited_names(awaited(table, prompt)))}: "
        + esc(prompt.topic(table.characters))
        for prompt in table.scene.waits
    )
    return [*sections, list(dict.fromkeys(waits))]


def board_controls(table: Table, conflict: Conflict) -> list[Control]:
    controls: list[Control] = [
        Button("My turn", MY_TURN(), Style.MAIN),
        Button("Join", JOIN()),
        next_button(table, conflict),
    ]
    if table.scene.waits:
        controls.append(Button("Waiting", WAITING()))
    elif conflict.turn:
        controls.append(Button("Nudge", NUDGE()))
    return [*controls, *GameCards.of(table.game).board_controls(table)]


def _in_order(table: Table) -> bool:
    return table.game.takes_turns and not table.game.names_next


def _seat_line(table: Table, conflict: Conflict, seat: Seat, shown: bool) -> str:
    who = table.characters[seat.character]
    numbers = GameCards.of(table.game).summary(table, who) if shown else "numbers secret"
    name = bold(who.name)
    if table.game.is_out(who):
        name = f"~~{esc(who.name)}~~"
    if seat.initiative is not None and shown:
        name = f"`{seat.initiative}` {name}"
    mark = "▶ " if conflict.turn == who.id else "✓ " if seat.acted else ""
    side = "ally" if who.side is Side.ALLY and _in_order(table) else ""
    return dotted(mark + name, side, numbers, condition_of(who), "away" if seat.away else "")


def _abridged(sections: list[list[str]], room: int) -> list[list[str]]:
    """Short sections stay whole, and the long ones share what is left."""
    kept: list[list[str]] = [[] for _ in sections]
    order = sorted(range(len(sections)), key=lambda i: sum(map(len, sections[i])))
    for done, index in enumerate(order):
        share = room // (len(order) - done)
        for line in sections[index]:
            if len(line) >= share:
                kept[index].append(f"… {len(sections[index]) - len(kept[index])} more")
                break
            kept[index].append(line)
            share -= len(line) + 1
            room -= len(line) + 1
    return kept
