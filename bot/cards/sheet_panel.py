"""`Sheet`: a character's numbers, with all that their player may do besides acting."""

from dataclasses import replace

from bot.cards import counters
from bot.cards.actions import Action, view
from bot.cards.card import Button, Card, Control, Menu, Option
from bot.cards.corrections import CORRECT_A_NUMBER, which_number
from bot.cards.effects import effect_form, ending_options
from bot.cards.form_parts import name_field
from bot.cards.forms import Form
from bot.cards.homes import Home, beneath
from bot.cards.retirement import retirement_question
from bot.cards.sheets import naming_form, new_character_form, sheet_card, sheet_form, stand_in
from bot.cards.speech import portrait_form, speech_form
from bot.cards.undo import undo_card
from rules.engine.play import Play
from rules.message import _
from rules.moves import characters, seating, turns
from rules.state.character import Character

AWAY = Action("conflict.away", turns.toggle_away)
RENAME = Action("character.rename", characters.rename)
USE = Action("character.use", characters.use)

SHEET = Button(_("Sheet"), Home.SHEET.call)


def first_steps(play: Play, who: Character) -> list[Button]:
    """Until they have a name of their own, and numbers."""
    if who.namesake:
        return [Button(_("Name your character"), naming_form()), _edit()]
    return [_edit()] if who.is_pc and who.sheet == play.game.sheet() else []


@view(Home.SHEET.value)
def sheet_panel(play: Play) -> Card:
    who = seating.speaking(play)
    known = stand_in(play, who)
    buttons = [
        *(first_steps(play, who) or [_edit()]),
        *([Button(_("Undo"), undo_card(Home.SHEET))] if known else []),
        *([Button(_("Back"), Home.TURN.call)] if play.in_conflict and who.in_play else []),
    ]
    controls: list[Control] = [replace(one, call=one.call.as_(known)) for one in buttons]
    if known:
        more = [replace(one, call=one.call.as_(known)) for one in _for_them(play, who)]
        controls.append(Menu(_("More"), [*more, *_other_characters(play, who)]))
    return replace(sheet_card(play.table, who), controls=controls).as_panel(Home.SHEET.value)


@view("character.rename.form")
def rename_form(play: Play) -> Form:
    who = seating.speaking(play)
    return Form(who, RENAME.begun(who.id), [name_field(who.name)])


@view("fate.options")
def retirement_card(play: Play) -> Card:
    return beneath(play, Home.SHEET, retirement_question(play, seating.speaking(play)))


def _edit() -> Button:
    return Button(_("Edit sheet"), sheet_form())


def _for_them(play: Play, who: Character) -> list[Option]:
    table = play.table
    options = [
        Option(CORRECT_A_NUMBER, which_number(Home.SHEET, who.id), _("In the open")),
        Option(_("Add an effect"), effect_form()),
        *ending_options(Home.SHEET, [who]),
        Option(counters.COUNTERS, counters.panel(who.id)),
        Option(_("Speak"), speech_form()),
        Option(_("Portrait"), portrait_form()),
        Option(_("Rename"), rename_form()),
    ]
    if table.conflict and (seat := table.conflict.seat(who.id)) and not seat.away:
        options.append(Option(_("Step away"), AWAY(who.id, True), _("Play goes on without them")))
    if who.is_pc and who.in_play:
        options.append(Option(_("Retire"), retirement_card(), _("The three ways to go")))
    return options


def _other_characters(play: Play, who: Character) -> list[Option]:
    if who.owner != play.actor.user:
        return []
    others = (one for one in play.table.party() if one.owner == who.owner and one.id != who.id)
    switches = [Option(_("Play {who}", who=one), USE(one.id).as_(one.id)) for one in others]
    return [*switches, Option(_("New character"), new_character_form())]
