"""Foes and allies: going on the roster, coming in and being unveiled."""

from bot.cards.actions import Action
from bot.cards.blocks import Block, Small
from bot.cards.card import Button, Card, Control, Menu, Option
from bot.cards.game_cards import GameCards
from bot.cards.render import Cards, event_card
from rules.engine.play import Play
from rules.message import Text, _, abridged, joined
from rules.moves import foes
from rules.state.character import Character, Secrecy, Side
from rules.state.table import Table

UNVEIL = Action("foe.unveil", foes.unveil)
UNVEIL_ALL = Action("foe.unveil.all", foes.unveil_all)


def unveil_controls(play: Play) -> list[Control]:
    return _unveiling(foes.veiled(play)) if play.is_gm else []


def names_of(characters: list[Character]) -> Text:
    """Short enough for a title, however many there are."""
    return abridged(characters, 1 if len(characters) > 3 else 3)


def _unveiling(secret: list[Character]) -> list[Control]:
    choices = [(_("Unveil {who}", who=who), UNVEIL(who.id)) for who in secret]
    choices += [
        (_("Show {who}, keep numbers", who=who), UNVEIL(who.id, False))
        for who in secret
        if who.unseen
    ]
    if len(choices) > 3:
        return [Menu(_("Unveil"), [Option(*choice) for choice in choices])]
    return [Button(*choice) for choice in choices]


def _numbers(table: Table, who: Character) -> Text:
    """As they are once the move is over: a game may roll some as they take their seat."""
    return GameCards.of(table.game).at_a_glance(table, table.characters.get(who.id, who))


def _each_ones_numbers(table: Table, copies: list[Character]) -> list[Text]:
    numbers = [_numbers(table, who) for who in copies]
    if len(set(numbers)) == 1:
        return numbers[:1]
    return [joined(": ", (who, line)) for who, line in zip(copies, numbers, strict=True)]


@event_card.register
def _prepared(event: foes.Prepared, table: Table) -> Cards:
    hint = {
        Secrecy.NONE: _("/conflict add brings them in."),
        Secrecy.STATS: _("/conflict add brings them in, numbers secret."),
        Secrecy.ALL: _("/conflict add brings them in, unseen."),
    }[event.who.secret]
    return Card(_("On the roster: {who}", who=event.who), [_numbers(table, event.who), Small(hint)])


@event_card.register
def _entered(event: foes.Entered, table: Table) -> Cards:
    # A name may be a plural, such as Soldiers, so no verb has to agree with it.
    first = event.arrivals[0]
    names, numbers = names_of(event.arrivals), _each_ones_numbers(table, event.arrivals)
    title = _("Enter {who}", who=names)
    if first.side is Side.ALLY:
        title = _("Enter {who}, on the party's side", who=names)
    if not first.veiled:
        return Card(title, numbers)
    ids = [who.id for who in event.arrivals]
    # Foes in plain sight often keep their numbers to the end, so they get one button.
    controls = _unveiling(event.arrivals) if first.unseen or len(ids) == 1 else []
    lines: list[Block] = [*numbers]
    if first.unseen:
        lines.append(Small(_("/conflict show has Unveil too.")))
    if len(ids) > 1:
        controls.append(Button(_("Unveil all {count}", count=len(ids)), UNVEIL_ALL(ids)))
    if first.unseen:
        return Card(_("Lurking unseen: {who}", who=names), lines, controls=controls)
    return [
        Card(names, lines, controls=controls, private=True),
        Card(title, [_("Numbers secret.")]),
    ]


@event_card.register
def _unveiled(event: foes.Unveiled, table: Table) -> Cards:
    who = event.who
    title = _("Enter {who}", who=who) if event.was_unseen else _("Unveiled: {who}", who=who)
    return Card(title, [_("Numbers secret.") if who.veiled else _numbers(table, who)])
