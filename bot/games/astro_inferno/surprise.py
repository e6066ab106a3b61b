"""A surprise: one card that fills in as players check."""

from dataclasses import replace

from bot.cards.actions import Action
from bot.cards.blocks import Block, Small
from bot.cards.card import Button, Card, Style, Tone
from bot.cards.render import Cards, awaited, event_card, prompt_card
from bot.games.astro_inferno import words
from rules.games.astro_inferno import checks, surprise
from rules.games.astro_inferno.checks import Check
from rules.games.astro_inferno.surprise import Surprise
from rules.message import Text, _, bold, dotted, signed, spaced
from rules.state.table import Table

SPRING = Action("astro.surprise", surprise.spring)
REACT = Action("astro.react", surprise.react)


def react_button(call: Surprise) -> Button:
    return Button(_("Check to act"), REACT(call.id), Style.MAIN)


@prompt_card.register
def surprise_card(call: Surprise, table: Table) -> Card:
    title = spaced(
        _("Surprise: {skill}", skill=call.skill), signed(call.modifier) if call.modifier else ""
    )
    lines: list[Block] = []
    for check in call.rolled:
        lines += [
            _result(check),
            Small(dotted(words.against(check.roll), words.skill_point(check))),
        ]
    if not call.characters:
        return Card(title, lines, Tone.ROLL)
    for who in awaited(table, call):
        goal = checks.aim_of(who, call.skill, None, call.modifier).goal
        lines.append(dotted(spaced("⏳", bold(who)), words.odds(goal)))
    lines.append(Small(_("Only a success acts in this verse. Everyone can still defend.")))
    return Card(title, lines, Tone.WAIT, [react_button(call)])


@event_card.register
def _reacted(event: surprise.Reacted, table: Table) -> Cards:
    call = event.surprise
    return replace(surprise_card(call, table), updates=call.id, log=_result(call.rolled[-1]))


def _result(check: Check) -> Text:
    if check.roll.passed:
        return _("{who} can act", who=bold(check.name))
    return _("{who} loses this verse", who=bold(check.name))
