"""What the table sees."""

from bot.cards.actions import Action
from bot.cards.blocks import Arithmetic
from bot.cards.card import Button, Card, Tone
from bot.cards.game_cards import GameCards
from bot.cards.render import event_card
from rules.message import Die, _
from tests.tiny_game.game import Grit, Shoved, shove

SHOVE = Action("grit.shove", shove)


class GritCards(GameCards, game=Grit):
    def panel(self, play, who):
        foes = play.table.opponents(who)
        return [Button(_("Shove {foe}", foe=foe), SHOVE(foe.id)) for foe in foes]


@event_card.register
def _shoved(event: Shoved, table):
    who, target, lines = event.who, event.target, [Arithmetic(Die(6, event.face))]
    if event.face >= 4:
        return Card(_("{who} shoves {target}", who=who, target=target), lines, Tone.GOOD)
    return Card(_("{who} misses {target}", who=who, target=target), lines, Tone.BAD)
