"""The Fate roll: covered, peeked at, revealed or void."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.actions import view
from bot.cards.blocks import Block, Divider, Heading, Small
from bot.cards.card import Button, Card, Kind, Tone
from bot.cards.render import Cards, event_card, ping_for
from bot.cards.seals import proof, seal_line, verify_button
from rules.engine.play import Play
from rules.message import Die, Mention, Text, _, spaced
from rules.moves import fate_rolls
from rules.state.character import Character, FateRoll, Status
from rules.state.fate import Outcome, level_of
from rules.state.table import Table

FACE_DOWN = Heading(spaced(*[Die(8, None)] * 3))
TONES = {
    Outcome.CRITICAL: Tone.GREAT,
    Outcome.CLEAN: Tone.GOOD,
    Outcome.MIXED: Tone.MIXED,
    Outcome.GRIM: Tone.BAD,
    Outcome.DISASTROUS: Tone.DIRE,
}
_UNTIL_THE_CLOSE = {
    "covered": _("Nobody can see it until the conflict ends."),
    "player": _("Only their player can see it until the conflict ends."),
    "gm": _("Only the GM can see it until the conflict ends."),
}
_UNTIL_THE_NEXT_SCENE = {
    "covered": _("Nobody can see it until the scene ends."),
    "player": _("Only their player can see it until the scene ends."),
    "gm": _("Only the GM can see it until the scene ends."),
}


@view("fate.peek")
def peek(play: Play, id: str) -> Card:
    return _covered_copy(play.table, *fate_rolls.peek(play, id))


def _covered_copy(table: Table, who: Character, roll: FateRoll, with_faces: bool) -> Card:
    place = Mention("channel", table.channel)
    lines: list[Block] = [
        "" if with_faces else FACE_DOWN,
        _("It turns over when the conflict in {place} ends.", place=place)
        if roll.conflict
        else _("It turns over when the scene in {place} ends.", place=place),
        seal_line(roll.seal, roll.number),
    ]
    return Card(_("{who}'s Fate", who=who), lines, Tone.HIDDEN, peek=roll.id if with_faces else "")


def _face_up(faces: Sequence[int]) -> Heading:
    """The highest die decides, so it stands out: in red if the character is lost."""
    best = max(faces)
    lives = level_of(faces) >= Outcome.MIXED
    decisive = Die(8, best, counts=True) if lives else Die(8, best, mark="fumble")
    return Heading(spaced(*(decisive if face == best else Die(8, face) for face in faces)))


def _fate_of(who: Character, outcome: Outcome) -> Text:
    match outcome:
        case Outcome.CRITICAL:
            return _("{who} lives to fight again.", who=who)
        case Outcome.GRIM:
            return _("{who} retires when the scene ends.", who=who)
        case Outcome.DISASTROUS:
            return _("{who} retires at once.", who=who)
    return _("{who} lives on.", who=who)


def _readers(table: Table, who: Character, roll: FateRoll) -> dict[int, bool]:
    """Who holds a copy of the roll, and whether theirs shows the faces."""
    readers = {who.owner: roll.seen_by == "player"} if who.owner else {}
    return readers | dict.fromkeys(table.gms.users if roll.seen_by == "gm" else (), True)


def _with_copies(card: Card, table: Table, who: Character, roll: FateRoll) -> Cards:
    return [card, *(_dm(card, user, roll.id) for user in _readers(table, who, roll))]


def _dm(card: Card, user: int, roll: str) -> Card:
    return replace(card, dm=user, replaces=f"fate:{roll}", controls=())


@event_card.register
def _covered(event: fate_rolls.FateCovered, table: Table) -> Cards:
    who, roll = event.who, event.roll
    dice = FACE_DOWN
    word = (_UNTIL_THE_CLOSE if roll.conflict else _UNTIL_THE_NEXT_SCENE)[roll.seen_by]
    if roll.shown:
        dice = _face_up(roll.shown)
        word = _("This roll was already revealed, and it stands.")
    lines: list[Block] = [dice, word, Divider(), seal_line(roll.seal, roll.number)]
    title = _("{who} Leaves It To Fate", who=who)
    # With DMs closed, this mention may be all that tells them of a GM's Allow.
    button = Button(_("Covered roll"), peek(roll.id))
    cards = [Card(title, lines, Tone.HIDDEN, [button], ping_for(table, [who]), kind=Kind.REVEAL)]
    for user, with_faces in _readers(table, who, roll).items():
        cards.append(_dm(_covered_copy(table, who, roll, with_faces), user, roll.id))
    return cards


@event_card.register
def _revealed(event: fate_rolls.FateRevealed, table: Table) -> Cards:
    who, secret = event.who, event.secret
    lines: list[Block] = [_face_up(secret.faces), _fate_of(who, event.outcome)]
    if table.characters[who.id].status is Status.RETIRING:
        lines.append(Small(_("A GM ends the scene with /scene next.")))
    card = Card(
        _("{who}'s Fate: {outcome}", who=who, outcome=event.outcome),
        [*lines, Divider(), *proof(secret, event.seals)],
        TONES[event.outcome],
        [verify_button(secret)],
        kind=Kind.REVEAL,
    )
    return _with_copies(card, table, event.who, event.roll)


@event_card.register
def _voided(event: fate_rolls.FateVoided, table: Table) -> Cards:
    seal = Small(_("Seal: {seal}", seal=event.roll.seal))
    lines: list[Block] = [FACE_DOWN, _("It stays covered for good."), seal]
    card = Card(_("{who}'s Fate roll is void", who=event.who), lines, Tone.HIDDEN)
    return _with_copies(card, table, event.who, event.roll)
