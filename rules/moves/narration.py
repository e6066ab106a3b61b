"""Inline rolls: `[[d20+5]]` in what someone says."""

from dataclasses import replace

from rules import dice, systems
from rules.dice import Ambiguous, NotationError, Rolled
from rules.dice.finding import INLINE
from rules.engine.events import Event
from rules.engine.play import Play
from rules.errors import RuleError
from rules.message import Text, _, code, listed, spaced
from rules.moves.roll_reader import RollReader
from rules.state.actor import Actor
from rules.state.game_state import Sheet
from rules.text import one_line, quoted

MOST_ROLLS = 10
ROLL_MARK = "🎲"

InlineRoll = Rolled | list[systems.Roll]


class Narration(Event):
    story: str
    """With each roll's total in its place. Anyone can type that, so the rolls are shown too."""
    rolls: tuple[InlineRoll, ...] = ()
    notes: tuple[Text, ...] = ()


def narrate(
    play: Play, text: str, speaker: Actor | None = None, sheet: Sheet | None = None
) -> Narration:
    """Names are read from `sheet`, or else from the character whom `speaker` plays."""
    if not (found := INLINE.findall(text)):
        return Narration(text)
    if len(found) > MOST_ROLLS:
        raise RuleError(
            _(
                "That has {count} inline rolls. The most is {most}.",
                count=len(found),
                most=MOST_ROLLS,
            )
        )
    # On a copy, as looking up a secret foe would change who hears of the move.
    aside = Play(play.maybe_table, speaker or play.actor, play.dice, play.records)
    reader = RollReader(aside, openly=True, sheet=sheet)
    rolls = [_rolled(play, reader, typed) for typed in found]
    shown = iter(rolls)
    story = INLINE.sub(lambda typed: ROLL_MARK + _in_place(next(shown), typed[1]), text)
    return Narration(story, tuple(rolls), tuple(reader.notes))


def before_the_move(play: Play) -> Narration:
    """Roll what is in the option `say`, so that the move sees the story as it will be told."""
    narration = narrate(play, play.actor.says)
    if narration.rolls:
        play.actor = replace(play.actor, says=narration.story)
    return narration


def _rolled(play: Play, reader: RollReader, typed: str) -> InlineRoll:
    try:
        request = reader.read_any(typed)
        if isinstance(request, systems.Request):
            return request.rolls(play.dice)
        return dice.roll(request, play.dice)
    except RuleError as error:
        if isinstance(error, NotationError):
            offered = [r.spelling for r in error.readings] if isinstance(error, Ambiguous) else []
            offered = offered or ([error.spelling] if error.spelling else [])
            hint = (
                _("Did you mean {name}?", name=listed(map(code, offered), "or")) if offered else ""
            )
            reason = spaced(error.reason, hint)
        else:
            reason = error.message
        unread = _(
            "Double square brackets roll dice, and {typed} could not be rolled.",
            typed=quoted(typed),
        )
        raise RuleError(spaced(unread, reason)) from None


def _in_place(roll: InlineRoll, typed: str) -> str:
    """Several rolls have no one total."""
    first, *others = roll.results if isinstance(roll, Rolled) else roll
    return one_line(typed) if others else str(first.total)
