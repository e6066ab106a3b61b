"""What the GM's panel offers in every game.

The few things that each round needs are buttons. Everything else is a line in one menu: to add
one, write a function that yields its options and name it in `_MORE`.
"""

from collections.abc import Callable, Iterable

from bot.cards.calls import call_options
from bot.cards.campaigns import START_A_CONFLICT, start_form
from bot.cards.card import Button, Menu, Option, Style
from bot.cards.clocks import clock_options
from bot.cards.combatants import combatant_options, damage_form, new_foe_form
from bot.cards.corrections import CORRECT_A_NUMBER, WHOSE_NUMBER
from bot.cards.counters import counter_options
from bot.cards.decks import deck_options
from bot.cards.effects import effect_form, ending_options
from bot.cards.form_parts import at_hand
from bot.cards.goal_forms import goal_form, goal_options
from bot.cards.homes import Home
from bot.cards.notes import note_options
from bot.cards.recap import recap_options
from bot.cards.roll_tables import table_options
from bot.cards.scenes import scene_options
from bot.cards.speech import speech_options
from bot.cards.undo import undo_card
from rules.engine.play import Play
from rules.message import _

ADD_FOE = Button(_("Add foe"), new_foe_form())
ADD_GOAL = Button(_("Add goal"), goal_form())
PREPARE_FOE = Button(_("Prepare a foe"), new_foe_form())
START = Button(START_A_CONFLICT, start_form(), Style.MAIN)

_MORE: tuple[Callable[[Play], Iterable[Option]], ...] = (
    lambda play: ending_options(Home.GM, at_hand(play)),
    combatant_options,
    goal_options,
    call_options,
    lambda play: [Option(CORRECT_A_NUMBER, WHOSE_NUMBER(), _("Any number, in the open"))],
    clock_options,
    note_options,
    counter_options,
    table_options,
    deck_options,
    speech_options,
    recap_options,
    scene_options,
)


def everyday_tools(play: Play) -> list[Button]:
    return [
        *((ADD_FOE, ADD_GOAL) if play.in_conflict else (START, PREPARE_FOE)),
        Button(_("Damage"), damage_form()),
        Button(_("Effect"), effect_form()),
        Button(_("Undo"), undo_card(Home.GM)),
    ]


def more_tools(play: Play) -> Menu:
    return Menu(_("More"), [option for options in _MORE for option in options(play)])
