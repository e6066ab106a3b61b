"""A hidden roll: its seal for the table, its faces for its audience, and its reveal."""

from dataclasses import replace

from bot.cards.actions import Action, view
from bot.cards.blocks import Block, Small
from bot.cards.card import Button, Card, Kind, Tone
from bot.cards.render import Cards, event_card, peek_lines, replayed, result_lines
from bot.cards.roll_tables import ROLL as ROLL_TABLE
from bot.cards.roll_tables import logged
from bot.cards.rolls import AGAIN, for_character, note_line, outcome_of, titled_result
from bot.cards.seals import proof, seal_line, verify_button
from bot.cards.system_rolls import hidden_steps, outcomes_of, system_card
from rules.dice import NotationError
from rules.engine.play import Play
from rules.message import Mention, Text, _
from rules.moves import hidden_rolls
from rules.roll_tables.rolling import Result
from rules.state.secrets import Secret, Show
from rules.state.table import Table
from rules.systems.stored import Stored
from rules.text import shorten

REVEAL = Action("roll.reveal", hidden_rolls.reveal)

_SPELLING = 150
_AUDIENCES = {
    Show.ME: _("Only the roller can see it."),
    Show.GM: _("Only the roller and the GM can see it."),
    Show.BLIND: _("Only the GM can see it."),
    Show.SEALED: _("Nobody can see it until it is revealed."),
}


@view("roll.peek")
def peek(play: Play, id: str) -> Card:
    secret = hidden_rolls.peek(play, id)
    seal = seal_line(secret.seal, secret.number, play.records.seal_count(secret.roller))
    by = Small(_("Rolled by {who}", who=Mention("user", secret.roller)))
    title = _("Hidden roll #{number}", number=secret.number)
    return Card(title, [_asked(secret.label), by, seal], Tone.HIDDEN, peek=id)


def uncovered(card: Card, secret: Secret, viewer: int | None) -> Card:
    """A private card with its `peek` filled in. `viewer` is None where nothing can be pressed."""
    steps = hidden_steps(secret) if viewer == secret.roller else []
    return replace(
        card, lines=[*peek_lines(secret), *card.lines], controls=[*steps, *card.controls]
    )


def _asked(stored: str) -> Block:
    return Small(shorten(Stored.read(stored).roll, _SPELLING))


def _title(who: Text, show: Show, again: bool) -> Text:
    first, repeated = {
        Show.ME: (_("{who} rolls in secret", who=who), _("{who} rolls again in secret", who=who)),
        Show.GM: (_("{who} rolls for the GM", who=who), _("{who} rolls again for the GM", who=who)),
        Show.BLIND: (_("{who} rolls blind", who=who), _("{who} rolls again blind", who=who)),
        Show.SEALED: (
            _("{who} rolls under the cup", who=who),
            _("{who} rolls again under the cup", who=who),
        ),
    }[show]
    return repeated if again else first


@event_card.register
def _hidden(event: hidden_rolls.RolledHidden, table: Table | None) -> Cards:
    cover = event.cover
    title = _title(event.by, cover.show, event.again)
    buttons = [Button(_("Reveal"), REVEAL(cover.id))]
    if cover.show is not Show.SEALED:
        buttons.append(Button(_("Peek"), peek(cover.id)))
    # The dice and their label are as secret as the faces: "d20+9 assassin" would tell plenty.
    seal = seal_line(cover.seal, cover.number)
    public = Card(title, [_AUDIENCES[cover.show], seal], Tone.HIDDEN, buttons, offers=cover.id)

    lines = [_asked(cover.spelling), note_line(event.notes), seal]
    again = Button(
        _("Again"), (ROLL_TABLE if cover.on_table else AGAIN)(cover.spelling, cover.show)
    )
    yours = _("Your hidden roll #{number}", number=cover.number)
    own = Card(yours, lines, Tone.HIDDEN, [again], private=True, peek=cover.id * cover.roller_sees)
    cards = [replace(card, kind=Kind.ROLL) for card in (for_character(own, event.who), public)]

    if table and cover.show in (Show.GM, Show.BLIND):
        where = Small(_("In {channel}", channel=Mention("channel", table.channel)))
        copy = Card(title, [_asked(cover.spelling), where, seal], Tone.HIDDEN, peek=cover.id)
        cards += [replace(copy, dm=gm) for gm in table.gms.users if gm != cover.roller]
    return cards


@event_card.register
def _revealed(event: hidden_rolls.Revealed, table: Table | None) -> Cards:
    secret = event.secret

    def reveals(outcome: Text) -> Text:
        if event.own:
            return _("{who} reveals {outcome}", who=event.by, outcome=outcome)
        roller = Mention("user", secret.roller)
        return _("{who} reveals {roller}'s {outcome}", who=event.by, roller=roller, outcome=outcome)

    lines, buttons = proof(secret, event.seals), [verify_button(secret)]
    if secret.told:
        result = Result.read(secret.told)
        title = reveals(_("{total} on {table}", total=result.total, table=secret.label))
        return Card(
            title, [*result_lines(result), *lines], Tone.ROLL, buttons, log=logged(title, result)
        )
    if made := secret.system_rolls():
        card = system_card(
            reveals(outcomes_of(made)), made, [Small(made[0].request.spelling), *lines], buttons
        )
        # On a message of their own, which loses its buttons at the first press.
        offer = Small(_("{who} can still act on it.", who=Mention("user", secret.roller)))
        steps = hidden_steps(secret)
        return [card, Card(lines=[offer], controls=steps, log="")] if steps else card
    try:
        rolled = secret.replay()
    except NotationError:
        title = reveals(_("roll {number}", number=secret.number))
        return Card(title, [replayed(secret), _asked(secret.label), *lines], Tone.MIXED, buttons)
    return titled_result(reveals(outcome_of(rolled)), rolled, lines, buttons)
