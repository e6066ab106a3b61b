"""A called roll: one card that fills in as players press."""

from dataclasses import replace

from bot.cards.actions import Action, view
from bot.cards.card import Button, Card, Field, Form, Style, Tone
from bot.cards.markup import bold, esc, small
from bot.cards.render import Cards, awaited, event_card, prompt_card
from rules.engine.play import Play
from rules.moves import calls
from rules.state.called_roll import CalledRoll
from rules.state.table import Table
from rules.text import NAME_LIMIT, listed

ANSWER = Action("call.answer", calls.answer)


@prompt_card.register
def call_card(call: CalledRoll, table: Table) -> Card:
    title = f"The GM calls for {esc(call.roll) or 'a roll'}"
    if call.against is not None:
        title += f", {call.success or 'against'} {call.against}"
    lines = [f"{bold(name)}: {esc(result)}" for name, result in call.results]
    if not call.characters:
        return Card(title, lines, Tone.ROLL)
    lines.append(small(f"To roll: {listed(esc(who.name) for who in awaited(table, call))}"))
    controls = [
        Button("Roll", ANSWER(call.id), Style.MAIN),
        Button("Something else", instead_form(call.id)),
    ]
    return Card(title, lines, Tone.WAIT, controls)


@view("call.instead")
def instead_form(play: Play, prompt: str) -> Form:
    called = play.prompt(prompt, CalledRoll)
    field = Field("instead", "Roll", called.roll, long=False, limit=NAME_LIMIT)
    return Form("Roll something else", ANSWER(prompt), [field])


@event_card.register
def _answered(event: calls.CallAnswered, table: Table) -> Cards:
    name, result = event.call.results[-1]
    log = f"{esc(name)}: {esc(result)}"
    return replace(call_card(event.call, table), updates=event.call.id, log=log)
