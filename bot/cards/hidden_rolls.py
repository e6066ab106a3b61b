"""A hidden roll: its seal for the table, its faces for its audience, and its reveal."""

from dataclasses import replace

from bot.cards.actions import Action, view
from bot.cards.card import Button, Card, Tone
from bot.cards.markup import esc, mention, small
from bot.cards.render import Cards, event_card, replayed
from bot.cards.rolls import AGAIN, for_character, note_line, result_card
from bot.cards.seals import proof, seal_line, verify_button
from rules.dice import NotationError
from rules.engine.play import Play
from rules.moves import hidden_rolls
from rules.state.secrets import Show
from rules.state.table import Table
from rules.text import shorten

REVEAL = Action("roll.reveal", hidden_rolls.reveal)

_SPELLING = 150
_AUDIENCES = {
    Show.ME: ("in secret", "Only the roller can see it."),
    Show.GM: ("for the GM", "Only the roller and the GM can see it."),
    Show.BLIND: ("blind", "Only the GM can see it."),
    Show.SEALED: ("under the cup", "Nobody can see it until it is revealed."),
}


@view("roll.peek")
def peek(play: Play, id: str) -> Card:
    secret = hidden_rolls.peek(play, id)
    seal = seal_line(secret.seal, secret.number, play.records.seal_count(secret.roller))
    lines = [_asked(secret.label), small(f"Rolled by {mention(secret.roller)}"), seal]
    return Card(f"Hidden roll {secret.number}", lines, Tone.HIDDEN, peek=id)


def _asked(spelling: str) -> str:
    return small(esc(shorten(spelling, _SPELLING)))


@event_card.register
def _hidden(event: hidden_rolls.RolledHidden, table: Table | None) -> Cards:
    cover = event.cover
    how, audience = _AUDIENCES[cover.show]
    title = f"{esc(event.by)} rolls {'again ' * event.again}{how}"
    buttons = [Button("Reveal", REVEAL(cover.id))]
    if cover.show is not Show.SEALED:
        buttons.append(Button("Peek", peek(cover.id)))
    # The dice and their label are as secret as the faces: "d20+9 assassin" would tell plenty.
    seal = seal_line(cover.seal, cover.number)
    public = Card(title, [audience, seal], Tone.HIDDEN, buttons, offers=cover.id)

    lines = [_asked(cover.spelling), note_line(event.notes), seal]
    again = Button("Again", AGAIN(cover.spelling, cover.show))
    own = Card(f"Your hidden roll {cover.number}", lines, Tone.HIDDEN, [again], private=True)
    cards = [for_character(replace(own, peek=cover.id * cover.roller_sees), event.who), public]

    if table and cover.show in (Show.GM, Show.BLIND):
        lines = [_asked(cover.spelling), small(f"In <#{table.channel}>"), seal]
        copy = Card(title, lines, Tone.HIDDEN, peek=cover.id)
        cards += [replace(copy, dm=gm) for gm in table.gms.users if gm != cover.roller]
    return cards


@event_card.register
def _revealed(event: hidden_rolls.Revealed, table: Table | None) -> Cards:
    secret = event.secret
    subject = f"{esc(event.by)} reveals"
    if not event.own:
        subject += f" {mention(secret.roller)}'s"
    lines, buttons = proof(secret, event.seals), [verify_button(secret)]
    try:
        return result_card(subject, secret.replay(), lines, buttons)
    except NotationError:
        lines = [replayed(secret), _asked(secret.label), *lines]
        return Card(f"{subject} roll {secret.number}", lines, Tone.MIXED, buttons)
