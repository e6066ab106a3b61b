"""A system's roll: its outcome, its dice, and a button for each thing to do about it."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.actions import ONCE, Action, ActionCall, view
from bot.cards.blocks import Arithmetic, Block, Small
from bot.cards.card import Button, Card, Style, Tone
from bot.cards.forms import Form, number_field
from bot.cards.render import Cards, event_card
from bot.cards.rolls import AGAIN, for_character, labelled, note_line
from rules import systems
from rules.engine.play import Play
from rules.message import Text, _, dotted, joined
from rules.moves import next_steps, rolls
from rules.state.secrets import Secret, Show
from rules.state.table import Table
from rules.systems import Grade, Roll, Step, text
from rules.systems.stored import Stored

TAKE = Action("roll.step", next_steps.take)
TAKE_HIDDEN = Action("roll.step.hidden", next_steps.take_hidden)

_TITLE_OUTCOMES = 4
_TONES = {
    Grade.DISASTER: Tone.DIRE,
    Grade.BAD: Tone.BAD,
    Grade.NONE: Tone.ROLL,
    Grade.MIXED: Tone.MIXED,
    Grade.GOOD: Tone.GOOD,
    Grade.GREAT: Tone.GREAT,
}


def outcomes_of(made: Sequence[Roll]) -> Text:
    if len(made) == 1:
        return text.headline(made[0])
    more = "…" if len(made) > _TITLE_OUTCOMES else ""
    return joined(", ", (*map(text.verdict, made[:_TITLE_OUTCOMES]), more))


def system_card(
    title: Text, made: Sequence[Roll], more: Sequence[Block], controls: Sequence[Button]
) -> Card:
    """The title gives `outcomes_of` the rolls."""
    roll, tone = made[0], Tone.ROLL
    if len(made) > 1:
        lines: list[Block] = [*map(Arithmetic, text.lines(made))]
    else:
        sums, tone = [roll.dice_text, text.working(roll)], _TONES[roll.outcome.grade]
        lines = [*map(Arithmetic, sums if len(roll.groups) > 1 else [dotted(*sums)])]
        lines += map(Small, text.history(roll))
    return labelled(Card(title, [*lines, *more], tone, controls), roll.request.label)


def open_steps(roll: Roll, offer: rolls.Offer) -> list[Button]:
    buttons = []
    for step in roll.steps:
        call = asking if step.asks else TAKE
        packed, label = systems.pack(roll, step), roll.request.label
        buttons.append(
            _button(roll, step, call(offer.id, offer.roller, offer.character, packed, label))
        )
    return buttons


def hidden_steps(secret: Secret) -> list[Button]:
    """Their labels tell of the faces, so they only go where those may."""
    if not (roll := next_steps.open_to_steps(secret)):
        return []
    return [
        _button(roll, step, (asking_hidden if step.asks else TAKE_HIDDEN)(secret.id, place))
        for place, step in enumerate(roll.steps)
    ]


def _button(roll: Roll, step: Step, call: ActionCall) -> Button:
    return Button(dotted(step.label, text.prospect(roll, step)), call.on(ONCE), Style.MAIN)


@view("roll.step.ask")
def asking(play: Play, id: str, roller: int, character: str, packed: str, label: str) -> Form:
    _roll, step = next_steps.offered(play, id, roller, packed, label)
    call = TAKE(id, roller, character, packed, label)
    return _form(step, call.as_(play.actor.acting_as or ""))


@view("roll.step.hidden.ask")
def asking_hidden(play: Play, id: str, place: int) -> Form:
    _secret, _roll, step = next_steps.offered_hidden(play, id, place)
    return _form(step, TAKE_HIDDEN(id, place))


def _form(step: Step, call: ActionCall) -> Form:
    return Form(step.label, call, [number_field("answer", step.asks, required=True)])


@event_card.register
def _rolled(event: rolls.SystemRolled, table: Table | None) -> Cards:
    made, by, outcome = event.rolls, event.by, outcomes_of(event.rolls)
    request = made[0].request
    if event.again:
        title = _("{who} rolls again: {outcome}", who=by, outcome=outcome)
    elif made[0].outcome.grade is Grade.NONE:
        title = _("{who} rolls {outcome}", who=by, outcome=outcome)
    else:
        title = _("{who}: {outcome}", who=by, outcome=outcome)
    buttons = open_steps(made[0], event.offer) if event.offer else []
    buttons.append(Button(_("Again"), AGAIN(Stored.of(request).text, Show.EVERYONE)))
    card = system_card(title, made, [note_line((request.spelling, *event.notes))], buttons)
    return for_character(card, event.who)


@event_card.register
def _offered(event: next_steps.StepsOffered, table: Table | None) -> Cards:
    card = system_card(
        text.headline(event.roll), [event.roll], [], open_steps(event.roll, event.offer)
    )
    return for_character(replace(card, private=True), event.who)
