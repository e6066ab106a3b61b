"""A player's saved rolls."""

from bot.cards.actions import Action, view
from bot.cards.card import Card, Menu, Option
from bot.cards.markup import bold, esc
from bot.cards.render import refusal_card
from bot.cards.rolls import spellings_card
from rules.engine.play import Play
from rules.moves import macros, rolls
from rules.text import shorten

SAVE = Action("macro.save", macros.save)
ROLL = Action("macro.roll", rolls.roll_macro)

_SHOWN = 80


@view("macro.list")
def macro_list(play: Play) -> Card:
    saved = play.records.macros()
    if not saved:
        return Card(lines=["You have no macros yet. Try `/macro save name:axe dice:d20+5`."])
    lines = [f"{bold(name)} · {esc(shorten(dice, _SHOWN))}" for name, dice in saved.items()]
    menu = Menu("Roll one", [Option(name, ROLL(name), dice) for name, dice in saved.items()])
    return Card("Your macros", lines, controls=[menu])


@refusal_card.register
def _misread(refusal: macros.MisreadMacro) -> Card:
    return spellings_card(refusal.error, "Nothing was saved", lambda dice: SAVE(refusal.name, dice))
