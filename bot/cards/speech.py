"""What someone says, with their portrait and the dice in their words."""

from base64 import b64decode
from collections.abc import Iterator
from textwrap import wrap

from bot.cards.actions import Action, Calls, view
from bot.cards.blocks import Arithmetic, Block, File, Quote, Small
from bot.cards.blocks import Portrait as Picture
from bot.cards.card import Button, Card, Option, Style
from bot.cards.form_parts import short_field
from bot.cards.forms import Field, Form, Part, Upload
from bot.cards.render import Cards, event_card, refusal_card
from bot.cards.rolls import note_line, outcome_of
from rules import dice
from rules.engine.play import Play
from rules.message import Text, _, bold, dotted, joined, spaced
from rules.moves import portraits, speech
from rules.moves.narration import ROLL_MARK, InlineRoll, Narration
from rules.moves.speakers import speaker_named
from rules.state.portrait import LINK_LIMIT, Portrait
from rules.state.table import Table
from rules.systems import text as systems

SAY = Action("say", speech.say)
PORTRAY = Calls[[str]]("character.portrait")

_LONGEST_LINE = 1900
"""Escaped, it still fits one message, so no part of it falls outside the quote."""


def speech_options(play: Play) -> Iterator[Option]:
    yield Option(_("Speak"), speech_form(), _("As anyone, or as yourself"))


@view("say.form")
def speech_form(play: Play, text: str = "") -> Form:
    speaker = speaker_named(play, play.actor.acting_as)
    about = _("[[d20+5]] rolls dice")
    parts: list[Part] = [Field("text", _("Words"), text, limit=speech.SPEECH_LIMIT, about=about)]
    if not play.is_gm:
        return Form(speaker.label or _("Speak"), SAY.begun().as_(speaker.id), parts)
    parts.append(short_field("name", _("Who speaks"), speaker.name, _("Any name")))
    return Form(_("Speak"), SAY.begun(), parts)


@view("character.portrait.form")
def portrait_form(play: Play, name: str = "") -> Form:
    sitter = portraits.sitter(play, name or play.actor.acting_as)
    link = Field("link", _("Or its address"), required=False, long=False, limit=LINK_LIMIT)
    parts: list[Part] = [Upload("file", _("Portrait"), required=False), link]
    return Form(sitter, PORTRAY(sitter.id), parts)


def picture(portrait: Portrait | None) -> Picture:
    if portrait is None:
        return ""
    return portrait.link or File("portrait.webp", b64decode(portrait.image))


def _roll_lines(narration: Narration) -> list[Block]:
    lines = [Arithmetic(spaced(ROLL_MARK, _arithmetic(roll))) for roll in narration.rolls]
    return [*lines, note_line(narration.notes)]


def _arithmetic(roll: InlineRoll) -> Text:
    if isinstance(roll, dice.Rolled):
        return dotted(dice.render(roll, budget=300), roll.request.label)
    return dotted(joined("\n", systems.lines(roll)), roll[0].request.label)


def _outcomes(narration: Narration) -> Text:
    """For the log, where the story alone could not show that dice were rolled."""
    outcomes = joined(", ", map(_outcome, narration.rolls))
    return _("inline rolls: {outcomes}", outcomes=outcomes) if narration.rolls else ""


def _outcome(roll: InlineRoll) -> Text:
    if isinstance(roll, dice.Rolled):
        return outcome_of(roll)
    return joined(", ", map(systems.verdict, roll))


@event_card.register
def _narration(event: Narration, table: Table | None) -> Cards:
    return Card(lines=_roll_lines(event), log=_outcomes(event))


@event_card.register
def _spoke(event: speech.Spoke, table: Table | None) -> Cards:
    who, player, story = event.speaker.label, event.player, event.narration.story
    lines = [
        part
        for line in story.splitlines()
        for part in (wrap(line, _LONGEST_LINE) if len(line) > _LONGEST_LINE else [line])
    ]
    behind = Small(_("Played by {player}", player=player)) if who else ""
    said = _("{who} ({player})", who=bold(who), player=player) if who else bold(player)
    return Card(
        who or player,
        [Quote("\n".join(lines)), *_roll_lines(event.narration), behind],
        story=story,
        log=dotted(_("{who} speaks", who=said), _outcomes(event.narration)),
        portrait=picture(event.portrait),
    )


@event_card.register
def _portrait_set(event: portraits.PortraitSet, table: Table) -> Cards:
    title = _("{who} has a new portrait", who=event.speaker)
    return Card(title, [Small(_("It shows beside /say."))], portrait=picture(event.portrait))


@refusal_card.register
def _unsaid(refusal: speech.UnsaidError) -> Card:
    edit = Button(_("Edit"), speech_form(refusal.text).as_(refusal.speaker.id), Style.MAIN)
    return Card(_("Nothing was said"), [refusal.message], controls=[edit])
