"""An open roll, and notation that was not rolled."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from bot.cards.actions import Action, ActionCall
from bot.cards.blocks import Arithmetic, Block, Fixed, Small
from bot.cards.card import Button, Card, Kind, Style, Tone
from bot.cards.render import Cards, event_card, refusal_card
from bot.locales import ENGLISH
from rules.dice import Ambiguous, NotationError, Rolled, headline, render, working
from rules.dice.errors import offer
from rules.message import Text, _, bold, dotted, joined
from rules.moves import rolls
from rules.state.character import Character
from rules.state.secrets import Show
from rules.state.table import Table
from rules.systems.stored import Stored

ROLL = Action("roll", rolls.roll)
AGAIN = Action("roll.again", rolls.again)

_AGAIN = _("Again")
_TITLE_LABEL = 100
_TITLE_TOTALS = 60
_NOTES = 400


def result_card(
    who: Text, rolled: Rolled, more: Sequence[Block], controls: Sequence[Button]
) -> Card:
    title = _("{who} rolls {outcome}", who=who, outcome=outcome_of(rolled))
    return titled_result(title, rolled, more, controls, Kind.ROLL)


def titled_result(
    title: Text,
    rolled: Rolled,
    more: Sequence[Block],
    controls: Sequence[Button],
    kind: Kind = Kind.BOX,
) -> Card:
    """The title gives `outcome_of` the roll."""
    label, results = rolled.request.label, rolled.results
    arithmetic = Arithmetic(working(results[0]) if len(results) == 1 else render(rolled))
    return labelled(Card(title, [arithmetic, *more], _tone(rolled), controls, kind=kind), label)


def labelled(card: Card, label: str) -> Card:
    """A long label would crowd the title, and the log with it."""
    if len(label) > _TITLE_LABEL:
        return replace(card, lines=[label, *card.lines])
    return replace(card, title=dotted(card.title, label)) if label else card


def outcome_of(rolled: Rolled) -> Text:
    if len(rolled.results) == 1:
        return headline(rolled.results[0])
    return joined(", ", _leading(rolled.totals, _TITLE_TOTALS))


def note_line(notes: Sequence[Text]) -> Block:
    return Small(dotted(*_leading(notes, _NOTES))) if notes else ""


def for_character(card: Card, who: Character | None) -> Card:
    return card.acting_as(who.id) if who else card


def _leading(parts: Sequence[Text], room: int) -> Iterator[Text]:
    """As many as fit in a list of that many characters, and a sign of any more."""
    for part in parts:
        room -= len(ENGLISH.plain(part))
        if room < 0:
            yield "…"
            return
        yield part
        room -= len(", ")


def _tone(rolled: Rolled) -> Tone:
    result, *others = rolled.results
    if others:
        return Tone.ROLL
    if result.verdict and not result.verdict.success:
        return Tone.BAD
    if result.critical:
        return Tone.GREAT
    if result.verdict:
        return Tone.GOOD
    return Tone.BAD if result.fumble else Tone.ROLL


@event_card.register
def _rolled(event: rolls.RolledOpenly, table: Table | None) -> Cards:
    rolled, notes = event.rolled, [note_line(event.notes)] if event.notes else []
    call = AGAIN(Stored.of(rolled.request).text, Show.EVERYONE)
    again = [Button(_AGAIN, call.as_(event.who.id) if event.who else call)]
    if not event.again:
        return result_card(event.by, rolled, notes, again)
    title = _("{who} rolls again: {outcome}", who=event.by, outcome=outcome_of(rolled))
    return titled_result(title, rolled, notes, again, Kind.ROLL)


@refusal_card.register
def _unread(error: NotationError) -> Card:
    lines: list[Block] = [error.reason, Fixed(error.pointer)]
    if isinstance(error, Ambiguous):
        lines += [dotted(bold(spelling), meaning) for spelling, meaning in error.readings]
    elif error.spelling:
        lines.append(offer(bold(error.spelling)))
    return Card(lines=lines)


@refusal_card.register
def _misread(refusal: rolls.MisreadRoll) -> Card:
    card = spellings_card(refusal.error, _("Nothing was rolled"), lambda s: ROLL(s, refusal.show))
    return for_character(card, refusal.who)


def spellings_card(error: NotationError, title: Text, use: Callable[[str], ActionCall]) -> Card:
    """A refusal with a button for each spelling on offer."""
    if isinstance(error, Ambiguous):
        title = _("Which did you mean?")
    buttons = [Button(spelling, use(spelling), Style.MAIN) for spelling in error.spellings]
    return replace(_unread(error), title=title, controls=buttons)
