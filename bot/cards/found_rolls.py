"""`Roll this`, on a message with too many rolls to make at once."""

from bot.cards.card import Card, Option, one_of
from bot.cards.render import refusal_card
from bot.cards.rolls import ROLL
from rules.message import _
from rules.moves.found_rolls import TooManyRolls


@refusal_card.register
def _which(refusal: TooManyRolls) -> Card:
    options = [Option(dice, ROLL(dice, refusal.show)) for dice in refusal.notations]
    return Card(lines=[refusal.message], controls=one_of(_("Choose a roll"), options))
