"""Where card modules plug in: one function for each event, prompt and special refusal."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import singledispatch

from bot.cards.blocks import Arithmetic, Block, Quote, Small
from bot.cards.card import Card, Kind, Ping
from rules.dice import NotationError, render
from rules.engine.events import Chronicled, Event, Noted
from rules.errors import RuleError
from rules.message import _, bold, faces, joined, spaced, spoiler
from rules.roll_tables.rolling import Result
from rules.state.character import Character
from rules.state.packs import labels_of
from rules.state.prompt import Prompt
from rules.state.secrets import Secret
from rules.state.table import Table
from rules.systems import text

Cards = Card | Sequence[Card]


@singledispatch
def event_card(event: Event, table: Table | None) -> Cards:
    """`table` is as the move left it, and None outside a campaign."""
    raise NotImplementedError(type(event))


@singledispatch
def prompt_card(prompt: Prompt, table: Table) -> Card:
    raise NotImplementedError(type(prompt))


@singledispatch
def last_card(prompt: Prompt, table: Table) -> Card | None:
    """What a prompt's card becomes once it is gone from `table`, if not the usual."""
    return None


@singledispatch
def refusal_card(error: RuleError) -> Card:
    return Card(lines=[error.message])


def ping_for(table: Table, characters: Iterable[Character] = ()) -> Ping:
    """Their players; the GMs for anyone without one, or for nobody in particular."""
    owners = [who.owner for who in characters] or [None]
    users = [owner for owner in owners if owner is not None]
    if None not in owners:
        return Ping(tuple(dict.fromkeys(users)))
    gms = table.gms
    return Ping(tuple(dict.fromkeys((*users, *gms.users))), gms.roles)


def as_notice(card: Card, table: Table | None) -> Card:
    """A card that calls on someone, saying where from."""
    place = card.place
    if not place and table and (conflict := table.conflict):
        place = joined(", ", (conflict.name, table.game.round_words.numbered(conflict.round)))
    kind = card.kind if card.kind is Kind.REVEAL else Kind.NOTICE
    return replace(card, kind=kind, place=place)


def awaited(table: Table, prompt: Prompt) -> list[Character]:
    return [table.characters[id] for id in prompt.characters]


@event_card.register
def _noted(event: Noted, table: Table | None) -> Cards:
    return Card(lines=[event.text], private=event.private)


@event_card.register
def _chronicled(event: Chronicled, table: Table | None) -> Cards:
    return ()


def peek_lines(secret: Secret) -> list[Block]:
    """What a private card with `peek` gains. Nothing else shows a secret before its reveal."""
    if secret.is_shuffle:
        return [joined(" · ", map(bold, labels_of(secret.told, secret.faces)))]
    if secret.told:
        return result_lines(Result.read(secret.told))
    if made := secret.system_rolls():
        return [*map(Arithmetic, text.lines(made)), *map(Small, text.history(made[0]))]
    if secret.is_free:
        return [replayed(secret)]
    return [Arithmetic(spoiler(faces(int(secret.dice.partition("d")[2]), secret.faces)))]


def result_lines(result: Result) -> list[Block]:
    return [Quote(result.text), Small(result.arithmetic)]


def replayed(secret: Secret) -> Block:
    try:
        return Arithmetic(render(secret.replay()))
    except NotationError as error:
        return spaced(_("No result."), error.message)
