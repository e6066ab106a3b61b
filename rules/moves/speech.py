"""`/say`: speaking as a character, or as anyone whom a GM names."""

import re
from dataclasses import replace

from rules.engine.events import Event
from rules.engine.play import Play
from rules.engine.records import Retractable
from rules.errors import RuleError
from rules.message import Person, _
from rules.moves import portraits
from rules.moves.narration import Narration, narrate
from rules.moves.speakers import Speaker, speaker_named
from rules.state.game_state import Sheet
from rules.state.portrait import Portrait
from rules.text import TypedName, one_line

SPEECH_LIMIT = 4000


class Spoke(Event):
    speaker: Speaker
    player: Person
    narration: Narration
    portrait: Portrait | None


class UnsaidError(RuleError):
    """The refusal gives them their words back."""

    def __init__(self, refusal: RuleError, text: str, speaker: Speaker) -> None:
        super().__init__(refusal.message)
        self.text, self.speaker = text, speaker


def say(play: Play, text: str, name: str = "") -> None:
    """`name` is a form's answer, in place of the option `as`."""
    speaker = Speaker()
    try:
        speaker = speaker_named(play, TypedName(name) if one_line(name) else play.actor.acting_as)
        _say(play, speaker, _paragraphs(text))
    except RuleError as refusal:
        raise UnsaidError(refusal, text, speaker) from None


def _say(play: Play, speaker: Speaker, text: str) -> None:
    if not text:
        raise RuleError(_("There are no words in that. Type what is said."))
    if who := speaker.who:
        narration = narrate(play, text, replace(play.actor, acting_as=who.id))
    else:
        narration = narrate(play, text, sheet=Sheet())
    play.emit(Spoke(speaker, play.actor.label, narration, portraits.of(play, speaker)))
    if play.maybe_table and not narration.rolls:
        play.keep(Retractable())


def _paragraphs(text: str) -> str:
    """As narration is cleaned, but with one blank line left between paragraphs."""
    lines = "\n".join(map(one_line, text.splitlines()))
    return re.sub("\n{3,}", "\n\n", lines).strip()
