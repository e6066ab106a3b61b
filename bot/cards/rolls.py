"""An open roll, and notation that was not rolled."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.cards.actions import Action, ActionCall
from bot.cards.card import Button, Card, Style, Tone
from bot.cards.markup import dotted, esc, small
from bot.cards.render import Cards, event_card, refusal_card
from rules.dice import Ambiguous, NotationError, Rolled, headline, render, working
from rules.moves import rolls
from rules.state.character import Character
from rules.state.secrets import Show
from rules.state.table import Table
from rules.text import shorten

ROLL = Action("roll", rolls.roll)
AGAIN = Action("roll.again", rolls.again)

_TITLE_LABEL = 100
_TITLE_TOTALS = 60
_NOTES = 400


def result_card(subject: str, rolled: Rolled, more: Sequence[str], controls: list[Button]) -> Card:
    """`subject` is the start of the title, such as "Ana rolls"."""
    label, results = rolled.request.label, rolled.results
    if len(results) == 1:
        outcome, arithmetic = headline(results[0]), working(results[0], escape=esc)
    else:
        outcome, arithmetic = _totals(rolled), render(rolled, escape=esc)
    # A long label would crowd the title, and the log with it.
    brief, long = ("", label) if len(label) > _TITLE_LABEL else (label, "")
    title = dotted(f"{subject} {outcome}", esc(brief))
    return Card(title, [esc(long), arithmetic, *more], _tone(rolled), controls)


def note_line(notes: Sequence[str]) -> str:
    return small(esc(shorten(dotted(*notes), _NOTES))) if notes else ""


def code_block(text: str) -> str:
    """Fixed-width text that cannot close its own block."""
    return "```\n" + text.replace("`", "ˋ") + "\n```"


def for_character(card: Card, who: Character | None) -> Card:
    return card.acting_as(who.id) if who else card


def _totals(rolled: Rolled) -> str:
    totals = ", ".join(map(str, rolled.totals))
    if len(totals) <= _TITLE_TOTALS:
        return totals
    return totals[:_TITLE_TOTALS].rpartition(" ")[0] + " …"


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
    subject = f"{esc(event.by)} rolls{' again:' * event.again}"
    again = Button("Again", AGAIN(event.rolled.request.spelling, Show.EVERYONE))
    card = result_card(subject, event.rolled, [note_line(event.notes)], [again])
    return for_character(card, event.who)


@refusal_card.register
def _unread(error: NotationError) -> Card:
    lines = [esc(error.reason), code_block(error.pointer) if error.pointer else ""]
    if isinstance(error, Ambiguous):
        lines += [f"**{esc(spelling)}** · {esc(meaning)}" for spelling, meaning in error.readings]
    elif error.spelling:
        lines.append(f"Try: **{esc(error.spelling)}**")
    return Card(lines=lines)


@refusal_card.register
def _misread(refusal: rolls.MisreadRoll) -> Card:
    card = spellings_card(refusal.error, "Nothing was rolled", lambda s: ROLL(s, refusal.show))
    return for_character(card, refusal.who)


def spellings_card(error: NotationError, title: str, use: Callable[[str], ActionCall]) -> Card:
    """A refusal with a button for each spelling on offer."""
    spellings = [error.spelling] if error.spelling else []
    if isinstance(error, Ambiguous):
        title, spellings = "Which did you mean?", [reading.spelling for reading in error.readings]
    buttons = [Button(spelling, use(spelling), Style.MAIN) for spelling in spellings]
    return replace(_unread(error), title=title, controls=buttons)
