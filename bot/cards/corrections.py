"""Correcting a number by taps: whose, which, and to what."""

from collections.abc import Mapping

from bot.cards.actions import Action, view
from bot.cards.card import Card, Menu, Option
from bot.cards.form_parts import at_hand
from bot.cards.forms import Field, Form
from bot.cards.homes import Home, beneath
from rules.engine.play import Play
from rules.message import Text, _, joined
from rules.moves import corrections
from rules.moves.character_lookup import find_any
from rules.text import NAME_LIMIT

CORRECT = Action("set", corrections.correct)
CORRECT_A_NUMBER = _("Correct a number")


def whose_number(play: Play) -> Card:
    play.require_gm(_("correct anyone's numbers"))
    options = [Option(who, which_number(Home.GM, who.id)) for who in at_hand(play)]
    if corrections.scene_numbers(play):
        options.append(Option(_("The scene"), which_number(Home.GM, corrections.SCENE)))
    return beneath(play, Home.GM, Card(CORRECT_A_NUMBER, controls=[Menu(_("Whose?"), options)]))


WHOSE_NUMBER = view("set.who")(whose_number)


@view("set.which")
def which_number(play: Play, home: Home, who: str) -> Card:
    whose, numbers = _numbers(play, who)
    options = [
        Option(joined(": ", (field, now)), value_form(who, field)) for field, now in numbers.items()
    ]
    return beneath(play, home, Card(whose, controls=[Menu(_("Which number?"), options)]))


@view("set.form")
def value_form(play: Play, who: str, field: str) -> Form:
    whose, numbers = _numbers(play, who)
    about = _("Now {now}. 7 sets a number, and +2 or -3 changes it", now=numbers.get(field, 0))
    value = Field("value", field, long=False, limit=NAME_LIMIT, about=about)
    return Form(whose, CORRECT.begun(who, field), [value])


def _numbers(play: Play, who: str) -> tuple[Text, Mapping[str, int | str]]:
    if who == corrections.SCENE:
        play.require_gm(_("correct the scene's numbers"))
        return _("The scene"), corrections.scene_numbers(play)
    character = find_any(play, who)
    play.require_control(character)
    return character, character.numbers()
