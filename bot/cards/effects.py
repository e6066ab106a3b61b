"""Putting an effect on someone, and ending it."""

from collections.abc import Iterable, Iterator

from bot.cards.actions import Action, view
from bot.cards.blocks import Small
from bot.cards.card import Button, Card, Menu, Option, Style
from bot.cards.form_parts import Rounds, as_typed, at_hand, short_field, who_pick
from bot.cards.forms import Checkbox, Choice, Form, Part, Pick, number_field
from bot.cards.homes import Home, beneath
from bot.cards.paging import MENU_OPTIONS
from bot.cards.render import prompt_card
from rules.engine.play import Play
from rules.errors import RuleError
from rules.message import _
from rules.moves import effects, seating
from rules.state.character import Character
from rules.state.table import Table


def _add(
    play: Play,
    who: list[str],
    name: str = "",
    known: str = "",
    rounds: Rounds | None = None,
    early: bool = False,
) -> None:
    if not (names := [one for one in (known, name) if one.strip()]):
        raise RuleError(_("Pick a condition, or type the effect's name."))
    for one in names:
        effects.add(play, as_typed(who), one, rounds, "start" if early else None)


ADD = Action("effect.add", _add)
END = Action("effect.end", effects.remove)
SETTLE = Action("effect.settle", effects.settle)


def ending_options(home: Home, bearers: Iterable[Character]) -> Iterator[Option]:
    if any(who.effects for who in bearers):
        yield Option(_("End an effect"), which_effect(home))


@view("effect.form")
def effect_form(play: Play) -> Form:
    names = play.game.conditions()
    known = [Choice(name, name) for name in names] if len(names) <= MENU_OPTIONS else []
    proposing = play.game.takes_proposals and play.actor.acting_as
    bearers, others = _bearers(play), play.table.combatants() if proposing else []
    parts: list[Part] = [
        who_pick([*bearers, *(who for who in others if who not in bearers)]),
        Pick("known", _("Condition"), known, required=False),
        short_field("name", _("Other effect") if known else _("Effect"), required=not known),
        number_field("rounds", _("Rounds"), about=_("Left empty, it lasts until it is ended")),
    ]
    if play.game.takes_turns:
        parts.append(Checkbox("early", _("Ends as their turn starts"), about=_("Not as it ends")))
    return Form(_("Add an effect"), ADD.begun(), parts)


@view("effect.which")
def which_effect(play: Play, home: Home) -> Card:
    options = [
        Option(_("{effect} on {who}", effect=effect.name, who=who), END(who.id, effect.name))
        for who in _bearers(play)
        for effect in who.effects
    ]
    return beneath(play, home, Card(_("Which effect ends?"), controls=[Menu(_("Effect"), options)]))


@prompt_card.register
def _proposed(prompt: effects.Proposed, table: Table) -> Card:
    time = table.game.round_words.counted(prompt.rounds) if prompt.rounds else ""
    controls = [
        Button(_("Apply"), SETTLE(prompt.id, True), Style.MAIN),
        Button(_("No effect"), SETTLE(prompt.id, False)),
    ]
    title = _("{change}?", change=prompt.subject(table.characters))
    return Card(title, [Small(time)], controls=controls)


def _bearers(play: Play) -> list[Character]:
    """Anyone, for a GM who is not looking at one sheet."""
    return at_hand(play) if play.is_gm and not play.actor.acting_as else [seating.speaking(play)]
