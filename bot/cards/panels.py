"""The private panels behind the board's buttons, and the cards that announce a turn."""

from dataclasses import replace
from functools import lru_cache

from bot.cards.actions import Action, view
from bot.cards.blocks import Small
from bot.cards.card import Button, Card, Control, Menu, Option, Style, Tone, buttons_first
from bot.cards.clocks import quick_ticks
from bot.cards.game_cards import GameCards
from bot.cards.gm_tools import everyday_tools, more_tools
from bot.cards.homes import Home
from bot.cards.house_rules import HOUSE_RULES, house_rules
from bot.cards.render import Cards, event_card, ping_for, refusal_card
from bot.cards.retirement import retirement_controls
from bot.cards.sheet_panel import AWAY, SHEET, first_steps
from bot.cards.sheets import condition_of, stand_in
from rules.engine.play import Play
from rules.message import _, capital, dotted, listed
from rules.moves import conflicts, goals, seating, turns
from rules.state.character import Character
from rules.state.ruleset import Ruleset
from rules.state.scene import Conflict
from rules.state.table import Table

JOIN = Action("conflict.join", conflicts.join)
MOVE_HERE = Action("conflict.move", conflicts.move_here)
CLOSE_THIS = Action("conflict.close.this", conflicts.close_this)
NEXT = Action("conflict.next", turns.next_turn)


def next_button(table: Table, conflict: Conflict) -> Button:
    return _next_button(table.game, conflict.moment, bool(conflict.turn))


@lru_cache(maxsize=256)
def _next_button(game: Ruleset, moment: str, begun: bool) -> Button:
    if not game.takes_turns:
        label = game.round_words.button
    else:
        label = _("End turn") if begun else _("Begin")
    return Button(label, NEXT(None, moment))


def turn_key(conflict: Conflict) -> str:
    return f"turn {conflict.moment}"


def result_key(table: Table, who: Character) -> str:
    """For the next steps on the card of someone's latest action this round."""
    conflict = table.conflict
    return f"result {conflict.id} {conflict.round} {who.id}" if conflict else ""


def turn_controls(table: Table, who: Character) -> list[Control]:
    """How `who` passes the turn on, if it is theirs."""
    conflict = table.conflict
    if conflict is None or conflict.turn != who.id:
        return []
    controls: list[Control] = [next_button(table, conflict)]
    if table.game.names_next and len(standing := table.standing()) > 1:
        others = [other for other in turns.yet_to_act(table) if other.id != who.id]
        moment = conflict.moment
        # By label: a whole character would outdate the card whenever their numbers changed.
        options = [Option(other.label, NEXT(other.id, moment)) for other in others or standing]
        controls.append(Menu(_("Who goes next?"), options))
    return controls


def turn_card_controls(table: Table, who: Character) -> list[Control]:
    cards = GameCards.of(table.game)
    if cards.has_acted(table, who):
        offers = cards.offers(table)[result_key(table, who)]
    else:
        offers = [*cards.turn(table, who), *turn_controls(table, who)]
    return [Button(_("My turn"), TURN_OF(who.id), Style.MAIN), *buttons_first(offers)]


def turn_card(table: Table, who: Character) -> Card:
    cards, controls = GameCards.of(table.game), turn_card_controls(table, who)
    if cards.has_acted(table, who):
        key = result_key(table, who)
    else:
        key = turn_key(table.conflict) if table.conflict else ""
    lines = [Small(dotted("" if who.veiled else cards.at_a_glance(table, who), condition_of(who)))]
    title = _("{who}'s turn", who=who)
    return Card(title, lines, Tone.WAIT, controls, ping_for(table, [who]), offers=key)


def my_turn(play: Play) -> Card:
    if play.is_gm and seating.current(play) is None:
        return gm_panel(play)
    who = seating.speaking(play)
    if not who.in_play and (options := retirement_controls(play.table, who)):
        return Card(_("{who} must choose", who=who), controls=options)
    who = seating.acting(play)
    table, cards = play.table, GameCards.of(play.game)
    reachable = [cards.goal_option(play, who, goal) for goal in goals.within_reach(table)]
    seat = table.conflict.seat(who.id) if table.conflict else None
    controls = [
        *cards.panel(play, who),
        *turn_controls(table, who)[:1],
        *first_steps(play, who),
        SHEET,
        *([Button(_("I'm back"), AWAY(who.id, False))] if seat and seat.away else []),
        *([Button(_("GM"), GM_PANEL())] if play.is_gm else []),
        Menu(_("Attempt a goal"), reachable),
    ]
    lines = [*cards.meters(who), dotted(cards.summary_at(table, who), condition_of(who))]
    card = Card(who.label, lines, controls=controls)
    return card.acting_as(stand_in(play, who)).as_panel(MY_TURN.name)


def turn_of(play: Play, who: str) -> Card:
    """From a turn's card: that character's panel for whoever may play them, else one's own."""
    if who in play.table.characters and play.controls(play.fresh(who)):
        play.actor = replace(play.actor, acting_as=who)
    return my_turn(play)


def gm_panel(play: Play) -> Card:
    play.require_gm(_("open the GM's panel"))
    table, conflict = play.table, play.table.conflict
    own: list[Control] = [Button(HOUSE_RULES, house_rules())]
    if conflict:
        actors = sorted(table.standing(), key=lambda who: who.is_pc)
        own = [
            next_button(table, conflict),
            *GameCards.of(play.game).gm_panel(play),
            *own,
            Button(_("Close conflict"), CLOSE_THIS(conflict.id)),
            Menu(_("Act as"), [Option(who, MY_TURN().as_(who.id)) for who in actors]),
        ]
    controls = buttons_first([*everyday_tools(play), *own, more_tools(play), quick_ticks(play)])
    title = dotted(_("GM"), conflict.title if conflict else play.campaign.name)
    return Card(title, controls=controls).as_panel(GM_PANEL.name)


MY_TURN = view(Home.TURN.value)(my_turn)
TURN_OF = view("panel.turn")(turn_of)
GM_PANEL = view(Home.GM.value)(gm_panel)


@event_card.register
def _turn_began(event: turns.TurnBegan, table: Table) -> Cards:
    if table.conflict is None or table.conflict.turn != event.who.id:
        return ()
    return turn_card(table, table.characters[event.who.id])


@event_card.register
def _upkeep_done(event: turns.UpkeepDone, table: Table) -> Cards:
    return ()


@event_card.register
def _round_began(event: turns.RoundBegan, table: Table) -> Cards:
    title = capital(table.game.round_words.numbered(event.number))
    up = [] if table.game.takes_turns else turns.yet_to_act(table)
    if not up:
        return Card(title)
    lines = [Small(_("To act, in any order: {who}", who=listed(up)))]
    controls = [Button(_("My turn"), MY_TURN(), Style.MAIN)]
    place = table.conflict.title if table.conflict else ""
    return Card(title, lines, controls=controls, ping=ping_for(table, up), place=place)


@refusal_card.register
def _seated_elsewhere(error: seating.SeatedElsewhere) -> Card:
    move = Button(_("Move here"), MOVE_HERE().as_(error.who.id), Style.MAIN)
    return Card(lines=[error.message], controls=[move])
