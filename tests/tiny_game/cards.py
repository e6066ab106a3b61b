"""What the table sees."""

from bot.cards.actions import Action
from bot.cards.card import Button, Card, Tone
from bot.cards.game_cards import GameCards
from bot.cards.markup import dice, esc
from bot.cards.render import event_card
from tests.tiny_game.game import Grit, Shoved, shove

SHOVE = Action("grit.shove", shove)


class GritCards(GameCards, game=Grit):
    def panel(self, play, who):
        return [Button(f"Shove {foe.name}", SHOVE(foe.id)) for foe in play.table.opponents(who)]


@event_card.register
def _shoved(event: Shoved, table):
    tone, verb = (Tone.GOOD, "shoves") if event.face >= 4 else (Tone.BAD, "misses")
    return Card(
        f"{esc(event.who.name)} {verb} {esc(event.target.name)}", [dice([event.face])], tone
    )
