"""The private panels behind the board's buttons, and the cards that announce a turn."""

from dataclasses import replace

from bot.cards.actions import Action, look
from bot.cards.card import Button, Card, Control, Menu, Option, Style, Tone
from bot.cards.game_cards import GameCards
from bot.cards.markup import bold, esc, small
from bot.cards.render import Cards, awaited, event_card, ping_for, prompt_card, refusal_card
from bot.cards.sheets import condition_of, sheet_form, stand_in
from rules.table.character import Character
from rules.table.moves import conflicts, foes, goals, seating, turns, waits
from rules.table.play import Play
from rules.table.prompt import Prompt
from rules.table.scene import Conflict
from rules.table.table import Table
from rules.text import listed

JOIN = Action("conflict.join", conflicts.join)
MOVE_HERE = Action("conflict.move", conflicts.move_here)
CLOSE = Action("conflict.close", conflicts.close)
NEXT = Action("conflict.next", turns.next_turn)
UNVEIL = Action("foe.unveil", foes.unveil)
CANCEL = Action("wait.cancel", waits.cancel)
NUDGE = Action("wait.nudge", waits.nudge)


def next_button(table: Table, conflict: Conflict) -> Button:
    if not table.game.takes_turns:
        label = f"Next {table.game.round_name.lower()}"
    else:
        label = "End turn" if conflict.turn else "Begin"
    return Button(label, NEXT(None, conflict.moment))


def turn_controls(table: Table, who: Character) -> list[Control]:
    """How `who` passes the turn on, if it is theirs."""
    conflict = table.conflict
    if conflict is None or conflict.turn != who.id:
        return []
    controls: list[Control] = [next_button(table, conflict)]
    if table.game.names_next:
        others = [other for other in turns.yet_to_act(table) if other.id != who.id]
        options = [Option(o.name, NEXT(o.id, conflict.moment)) for o in others or table.standing()]
        controls.append(Menu("Who goes next?", options[:25]))
    return controls


def my_turn(play: Play) -> Card:
    if play.is_gm and seating.current(play) is None:
        return gm_panel(play)
    who = seating.acting(play)
    table, cards = play.table, GameCards.of(play.game)
    reachable = [cards.goal_option(play, who, goal) for goal in goals.within_reach(table)]
    controls = [
        *cards.panel(play, who),
        Button("Edit sheet", sheet_form()),
        *([Button("GM", GM_PANEL())] if play.is_gm else []),
        *turn_controls(table, who)[:1],
        Menu("Attempt a goal", reachable),
    ]
    card = Card(esc(who.name), [cards.summary(table, who), condition_of(who)], controls=controls)
    return card.acting_as(stand_in(play, who))


def gm_panel(play: Play) -> Card:
    play.require_gm("open the GM's panel")
    conflict, table = play.conflict, play.table
    actors = sorted(table.standing(), key=lambda who: who.is_pc)
    controls = [
        *GameCards.of(play.game).gm_panel(play),
        next_button(table, conflict),
        Button("Close conflict", CLOSE()),
        Menu("Act as", [Option(who.name, MY_TURN().as_(who.id)) for who in actors]),
        *unveil_controls(play),
    ]
    return Card(f"GM · {esc(conflict.name)}", controls=controls)


def unveil_controls(play: Play) -> list[Control]:
    secret = foes.veiled(play) if play.is_gm else []
    if len(secret) > 3:
        return [Menu("Unveil", [Option(f"Unveil {who.name}", UNVEIL(who.id)) for who in secret])]
    return [Button(f"Unveil {who.name}", UNVEIL(who.id)) for who in secret]


def waiting_here(play: Play) -> Card:
    """This channel's waits. Picking one brings up its buttons."""
    table = play.table
    lines, options = [], []
    for prompt in table.scene.waits:
        names = listed(who.name for who in awaited(table, prompt)) or "GM"
        lines.append(f"{bold(names)}: {prompt.about}")
        if play.may_answer(prompt):
            options.append(Option(f"{names}: {prompt.about}", REOPEN(prompt.id)))
    if len(lines) == 1 and options:
        return reopen(play, table.scene.waits[0].id)
    controls: list[Control] = [Menu("Answer", options), Button("Nudge", NUDGE())]
    if not lines:
        return Card(lines=["Nothing is waiting here."])
    return Card("Waiting here", lines, Tone.WAIT, controls)


def reopen(play: Play, prompt: str) -> Card:
    card = prompt_card(play.prompt(prompt, Prompt), play.table)
    extras = [Button("Nudge", NUDGE())]
    if play.is_gm:
        extras.append(Button("Cancel", CANCEL(prompt), Style.DANGER))
    return replace(card, controls=[*card.controls, *extras])


MY_TURN = look("panel")(my_turn)
GM_PANEL = look("panel.gm")(gm_panel)
WAITING = look("wait.list")(waiting_here)
REOPEN = look("wait.open")(reopen)


@event_card.register
def _turn_began(event: turns.TurnBegan, table: Table) -> Cards:
    who = event.who
    if table.conflict is None or table.conflict.turn != who.id:
        return ()
    controls = [Button("My turn", MY_TURN().as_(who.id), Style.MAIN), *turn_controls(table, who)]
    title = f"{esc(who.name)}'s turn"
    return Card(title, [condition_of(who)], Tone.WAIT, controls, ping_for(table, [who]))


@event_card.register
def _round_began(event: turns.RoundBegan, table: Table) -> Cards:
    title = f"{table.game.round_name} {event.number}"
    up = [] if table.game.takes_turns else turns.yet_to_act(table)
    if not up:
        return Card(title)
    lines = [small(f"To act, in any order: {listed(esc(who.name) for who in up)}")]
    controls = [Button("My turn", MY_TURN(), Style.MAIN)]
    return Card(title, lines, controls=controls, ping=ping_for(table, up))


@refusal_card.register
def _seated_elsewhere(error: seating.SeatedElsewhere) -> Card:
    move = Button("Move here", MOVE_HERE().as_(error.who.id), Style.MAIN)
    return Card(lines=[esc(str(error))], controls=[move])
