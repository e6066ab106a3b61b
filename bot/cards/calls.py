"""A called roll: one card that fills in as players press."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

import pydantic

from bot.cards.actions import Action, view
from bot.cards.blocks import Arithmetic, Block, Small
from bot.cards.card import Button, Card, Option, Style, Tone
from bot.cards.form_parts import as_typed, short_field, who_pick
from bot.cards.forms import Choice, Field, Form, Part, Pick, number_field
from bot.cards.render import Cards, awaited, event_card, prompt_card
from rules.engine.play import Play
from rules.message import Text, _, bold, listed
from rules.moves import calls
from rules.state.called_roll import CalledRoll, Success
from rules.state.table import Table
from rules.text import NAME_LIMIT


def _call(
    play: Play,
    roll: str = "",
    who: list[str] | None = None,
    against: Annotated[int, pydantic.Field(ge=-999, le=999)] | None = None,
    success: Success | None = None,
) -> None:
    calls.call(play, roll.strip(), as_typed(who or []).strip(), against, success)


CALL = Action("call", _call)
ANSWER = Action("call.answer", calls.answer)


def call_options(play: Play) -> Iterator[Option]:
    if play.table.party_here():
        yield Option(_("Call for a roll"), call_form(), _("From several players, on one card"))


@view("call.form")
def call_form(play: Play) -> Form:
    play.require_gm(_("call for a roll"))
    party = who_pick([who for who in play.table.party_here() if who.in_play])
    parts: list[Part] = [
        short_field("roll", _("Roll"), hint=_("A name from their sheets")),
        replace(party, required=False, about=_("Everyone, if left empty")),
        number_field("against", _("Against"), about=_("The difficulty, in your game's terms")),
    ]
    if play.game.rolls_any_dice:
        ways = [
            Choice(Success.AT_LEAST, _("At least that")),
            Choice(Success.AT_MOST, _("At most that")),
        ]
        parts.append(Pick("success", _("Success is"), ways, required=False))
    return Form(_("Call for a roll"), CALL.begun(), parts)


@prompt_card.register
def call_card(call: CalledRoll, table: Table) -> Card:
    title = _title(call)
    lines: list[Block] = [Arithmetic(_result(bold(who), result)) for who, result in call.results]
    if not call.characters:
        return Card(title, lines, Tone.ROLL)
    lines.append(Small(_("To roll: {who}", who=listed(awaited(table, call)))))
    controls = [
        Button(_("Roll"), ANSWER(call.id), Style.MAIN),
        Button(_("Something else"), instead_form(call.id)),
    ]
    return Card(title, lines, Tone.WAIT, controls)


def _title(call: CalledRoll) -> Text:
    roll, target = call.roll or _("a roll"), call.against
    if target is None:
        return _("The GM calls for {roll}", roll=roll)
    if call.success is Success.AT_LEAST:
        return _("The GM calls for {roll}, at least {target}", roll=roll, target=target)
    if call.success is Success.AT_MOST:
        return _("The GM calls for {roll}, at most {target}", roll=roll, target=target)
    return _("The GM calls for {roll}, against {target}", roll=roll, target=target)


def _result(who: Text, result: Text) -> Text:
    return _("{who}: {result}", who=who, result=result)


@view("call.instead")
def instead_form(play: Play, prompt: str) -> Form:
    called = play.prompt(prompt, CalledRoll)
    field = Field("instead", _("Roll"), called.roll, long=False, limit=NAME_LIMIT)
    return Form(_("Roll something else"), ANSWER(prompt), [field])


@event_card.register
def _answered(event: calls.CallAnswered, table: Table) -> Cards:
    log = _result(*event.call.results[-1])
    return replace(call_card(event.call, table), updates=event.call.id, log=log)
