"""The cards that are dealt for initiative."""

from bot.cards.blocks import Small
from bot.cards.card import Card
from bot.cards.render import Cards, event_card
from bot.cards.shuffles import places_in_shuffle, shuffle_seal
from bot.games.freeform.cards import group_name
from bot.games.freeform.system_cards import SystemCards
from rules.games.freeform import action_deck
from rules.games.freeform.with_system import WithActionDeck
from rules.message import Text, _, bold, dotted
from rules.state.character import Character
from rules.state.packs import Pack, cards_of, is_joker
from rules.state.ruleset import Ruleset
from rules.state.table import Table


class ActionDeckCards(SystemCards, game=WithActionDeck):
    def initiative(self, game: Ruleset, who: Character, number: int) -> Text:
        return _card(number) if action_deck.deals_to(game, who) else number


def _card(number: int) -> Text:
    """An initiative that was typed may be no card's."""
    cards = cards_of(Pack.JOKERS)
    return cards[number - 1].label if 1 <= number <= len(cards) else number


@event_card.register
def _shuffled(event: action_deck.ActionDeckShuffled, table: Table) -> Cards:
    return Card(lines=[_("The action deck is shuffled."), shuffle_seal(event.seal)])


@event_card.register
def _dealt(event: action_deck.CardDealt, table: Table) -> Cards:
    name, card = group_name(table, event.group), bold(_card(event.number))
    line = dotted(
        _("{who}: initiative {total}", who=name, total=card),
        places_in_shuffle(event.place, event.place),
        "" if event.was is None else _("was {number}", number=_card(event.was)),
    )
    joker = _("A joker acts at any point in the round, with +2 on trait and damage rolls.")
    return Card(lines=[line, Small(joker) if is_joker(event.number) else ""])
