"""Foes and allies: going on the roster, coming in and being unveiled."""

from bot.cards.actions import Action
from bot.cards.card import Button, Card, Control, Menu, Option
from bot.cards.game_cards import GameCards
from bot.cards.markup import esc, small
from bot.cards.render import Cards, event_card
from rules.engine.play import Play
from rules.moves import foes
from rules.state.character import Character, Secrecy, Side
from rules.state.table import Table
from rules.text import listed

UNVEIL = Action("foe.unveil", foes.unveil)
UNVEIL_ALL = Action("foe.unveil.all", foes.unveil_all)


def unveil_controls(play: Play) -> list[Control]:
    return _unveiling(foes.veiled(play)) if play.is_gm else []


def names_of(characters: list[Character]) -> str:
    """Short enough for a title, however many there are."""
    if len(characters) > 3:
        return f"{esc(characters[0].name)} and {len(characters) - 1} more"
    return listed(esc(who.name) for who in characters)


def _unveiling(secret: list[Character]) -> list[Control]:
    choices = [(f"Unveil {who.name}", UNVEIL(who.id)) for who in secret]
    choices += [(f"Show {w.name}, keep numbers", UNVEIL(w.id, False)) for w in secret if w.unseen]
    if len(choices) > 3:
        return [Menu("Unveil", [Option(*choice) for choice in choices])]
    return [Button(*choice) for choice in choices]


def _numbers(table: Table, who: Character) -> str:
    """As they are once the move is over: a game may roll some as they take their seat."""
    return GameCards.of(table.game).summary(table, table.characters.get(who.id, who))


def _each_ones_numbers(table: Table, copies: list[Character]) -> list[str]:
    numbers = [_numbers(table, who) for who in copies]
    if len(set(numbers)) == 1:
        return numbers[:1]
    return [f"{esc(who.name)}: {line}" for who, line in zip(copies, numbers, strict=True)]


@event_card.register
def _prepared(event: foes.Prepared, table: Table) -> Cards:
    secrecy = {Secrecy.STATS: ", numbers secret", Secrecy.ALL: ", unseen"}.get(event.who.secret, "")
    lines = [_numbers(table, event.who), small(f"/conflict add brings them in{secrecy}.")]
    return Card(f"On the roster: {esc(event.who.name)}", lines)


@event_card.register
def _entered(event: foes.Entered, table: Table) -> Cards:
    # A name may be a plural, such as Soldiers, so no verb has to agree with it.
    first = event.arrivals[0]
    names, numbers = names_of(event.arrivals), _each_ones_numbers(table, event.arrivals)
    title = f"Enter {names}" + ", on the party's side" * (first.side is Side.ALLY)
    if not first.veiled:
        return Card(title, numbers)
    lines = [*numbers, small("/conflict show has Unveil too.")]
    controls = _unveiling(event.arrivals)
    if len(ids := [who.id for who in event.arrivals]) > 1:
        controls.append(Button(f"Unveil all {len(ids)}", UNVEIL_ALL(ids)))
    if first.unseen:
        return Card(f"Lurking unseen: {names}", lines, controls=controls)
    return [Card(names, lines, controls=controls, private=True), Card(title, ["Numbers secret."])]


@event_card.register
def _unveiled(event: foes.Unveiled, table: Table) -> Cards:
    who = event.who
    title = f"{'Enter' if event.was_unseen else 'Unveiled:'} {esc(who.name)}"
    return Card(title, ["Numbers secret." if who.veiled else _numbers(table, who)])
