"""The Fate roll: covered, peeked at, revealed or void."""

from dataclasses import replace

from bot.cards.actions import view
from bot.cards.card import Button, Card, Tone
from bot.cards.markup import dice, esc, small
from bot.cards.render import Cards, event_card, ping_for
from bot.cards.seals import proof, seal_line, verify_button
from rules.engine.play import Play
from rules.moves import fate_rolls
from rules.state.character import Character, FateRoll, Status
from rules.state.fate import Outcome
from rules.state.table import Table

FACE_DOWN = "`?` `?` `?`"
TONES = {
    Outcome.CRITICAL: Tone.GREAT,
    Outcome.CLEAN: Tone.GOOD,
    Outcome.MIXED: Tone.MIXED,
    Outcome.GRIM: Tone.BAD,
    Outcome.DISASTROUS: Tone.DIRE,
}
_FATES = {
    Outcome.CRITICAL: "lives to fight again",
    Outcome.CLEAN: "lives on",
    Outcome.MIXED: "lives on",
    Outcome.GRIM: "retires when the scene ends",
    Outcome.DISASTROUS: "retires at once",
}
_SEEN_BY = {
    "covered": "Nobody can see it",
    "player": "Only their player can see it",
    "gm": "Only the GM can see it",
}


@view("fate.peek")
def peek(play: Play, id: str) -> Card:
    return _covered_copy(play.table, *fate_rolls.peek(play, id))


def _covered_copy(table: Table, who: Character, roll: FateRoll, with_faces: bool) -> Card:
    lines = [
        "" if with_faces else FACE_DOWN,
        f"It turns over when the {_until(roll)} in <#{table.channel}> ends.",
        seal_line(roll.seal, roll.number),
    ]
    return Card(f"{esc(who.name)}'s Fate", lines, Tone.HIDDEN, peek=roll.id if with_faces else "")


def _until(roll: FateRoll) -> str:
    return "conflict" if roll.conflict else "scene"


def _readers(table: Table, who: Character, roll: FateRoll) -> dict[int, bool]:
    """Who holds a copy of the roll, and whether theirs shows the faces."""
    readers = {who.owner: roll.seen_by == "player"} if who.owner else {}
    return readers | dict.fromkeys(table.gms.users if roll.seen_by == "gm" else (), True)


def _with_copies(card: Card, table: Table, who: Character, roll: FateRoll) -> Cards:
    return [card, *(_dm(card, user, roll.id) for user in _readers(table, who, roll))]


def _dm(card: Card, user: int, roll: str) -> Card:
    return replace(card, dm=user, slot=f"fate:{roll}", controls=())


@event_card.register
def _covered(event: fate_rolls.FateCovered, table: Table) -> Cards:
    who, roll = event.who, event.roll
    under_the_cup = [FACE_DOWN, f"{_SEEN_BY[roll.seen_by]} until the {_until(roll)} ends."]
    if roll.shown:
        under_the_cup = [dice(roll.shown), "This roll was already revealed, and it stands."]
    lines = [*under_the_cup, seal_line(roll.seal, roll.number)]
    title = f"{esc(who.name)} Leaves It To Fate"
    # With DMs closed, this mention may be all that tells them of a GM's Allow.
    button = Button("Covered roll", peek(roll.id))
    cards = [Card(title, lines, Tone.HIDDEN, [button], ping_for(table, [who]))]
    for user, with_faces in _readers(table, who, roll).items():
        cards.append(_dm(_covered_copy(table, who, roll, with_faces), user, roll.id))
    return cards


@event_card.register
def _revealed(event: fate_rolls.FateRevealed, table: Table) -> Cards:
    name, secret = esc(event.who.name), event.secret
    lines = [dice(secret.faces), f"{name} {_FATES[event.outcome]}."]
    if table.characters[event.who.id].status is Status.RETIRING:
        lines.append(small("A GM ends the scene with /scene next."))
    card = Card(
        f"{name}'s Fate: {event.outcome.label}",
        [*lines, *proof(secret, event.seals)],
        TONES[event.outcome],
        [verify_button(secret)],
    )
    return _with_copies(card, table, event.who, event.roll)


@event_card.register
def _voided(event: fate_rolls.FateVoided, table: Table) -> Cards:
    lines = [FACE_DOWN, "It stays covered for good.", small(f"Seal: {event.roll.seal}")]
    card = Card(f"{esc(event.who.name)}'s Fate roll is void", lines, Tone.HIDDEN)
    return _with_copies(card, table, event.who, event.roll)
