"""A player's saved rolls."""

from bot.cards.actions import Action, view
from bot.cards.card import Card, Menu, Option
from bot.cards.render import refusal_card
from bot.cards.rolls import spellings_card
from rules.engine.play import Play
from rules.message import _, bold, dotted
from rules.moves import macros, rolls
from rules.moves.notation import shared_macros
from rules.systems.stored import Stored
from rules.text import shorten

SAVE = Action("macro.save", macros.save)
ROLL = Action("macro.roll", rolls.roll_macro)

_SHOWN = 80


@view("macro.list")
def macro_list(play: Play) -> Card:
    own, shared = play.records.macros(), shared_macros(play)
    if not (own or shared):
        return Card(lines=[_("You have no macros yet. Try `/macro save name:axe dice:d20+5`.")])
    saved = {name: Stored.read(own.get(name) or shared[name]) for name in macros.usable(play)}
    lines = [
        dotted(
            bold(name),
            shorten(macro.roll, _SHOWN),
            shorten(macro.outcomes, _SHOWN),
            "" if name in own else _("shared"),
        )
        for name, macro in saved.items()
    ]
    menu = Menu(_("Roll one"), [Option(name, ROLL(name), m.roll) for name, m in saved.items()])
    return Card(_("Your macros"), lines, controls=[menu])


@refusal_card.register
def _misread(refusal: macros.MisreadMacro) -> Card:
    return spellings_card(
        refusal.error,
        _("Nothing was saved"),
        lambda dice: SAVE(refusal.name, dice, refusal.outcomes, refusal.shared),
    )
