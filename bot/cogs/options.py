"""Options that many commands share, and suggestions as people type."""

import inspect
from collections.abc import Callable, Coroutine, Iterable
from enum import StrEnum
from functools import wraps
from typing import Annotated, Any, TypeVar, cast

import discord
from discord import app_commands

from bot.host import Host
from bot.requests import actor_of
from rules.errors import RuleError
from rules.table.character import Character, Secrecy, Side
from rules.table.moves import seating
from rules.table.play import Play
from rules.table.scene import MAX_COMBATANTS
from rules.text import NAME_LIMIT, STORY_LIMIT, fold

Callback = TypeVar("Callback", bound=Callable[..., Coroutine[Any, Any, None]])
Suggest = Callable[[Play, app_commands.Namespace], Iterable[str]]


class Suggested(app_commands.Transformer):
    """A text option, used as `Annotated[str, Suggested(names)]`.

    `names` is given the user's view of the table and the options typed so far.
    """

    def __init__(self, names: Suggest) -> None:
        self._names = names

    async def transform(self, interaction: discord.Interaction, value: str, /) -> str:
        return value

    async def autocomplete(
        self, interaction: discord.Interaction, value: int | float | str, /
    ) -> list[app_commands.Choice[int | float | str]]:
        host: Host = cast(Any, interaction.client).host
        try:
            names = await host.consult(
                actor_of(interaction), lambda play: list(self._names(play, interaction.namespace))
            )
        except RuleError:
            return []
        typed = fold(str(value))
        found = [name for name in dict.fromkeys(names) if typed in fold(name) and len(name) <= 100]
        found.sort(key=lambda name: not fold(name).startswith(typed))
        return [app_commands.Choice(name=name, value=name) for name in found[:25]]


def names(characters: Iterable[Character]) -> list[str]:
    return [who.name for who in characters]


def nameable(play: Play) -> list[Character]:
    table = play.table
    return table.combatants() + table.known() + (table.unseen() if play.is_gm else [])


def targets(play: Play, _: object) -> list[str]:
    """The acting character's opponents first."""
    who = seating.current(play)
    opponents = play.table.opponents(who) if who else play.table.standing(Side.FOE)
    return names(opponents + play.table.combatants())


def rollable(play: Play, _: object) -> list[str]:
    who = seating.current(play)
    return [roll for one in ([who] if who else play.table.party()) for roll in play.game.rolls(one)]


class Chosen(app_commands.Transformer):
    """An option whose choices are the values of an enum, as `Annotated[E, Chosen(E)]`."""

    def __init__(self, kind: type[StrEnum]) -> None:
        self._kind = kind

    @property
    def choices(self) -> list[app_commands.Choice[int | float | str]]:
        return [app_commands.Choice(name=one.value, value=one.value) for one in self._kind]

    async def transform(self, interaction: discord.Interaction, value: str, /) -> StrEnum:
        return self._kind(value)


Secret = Annotated[Secrecy, Chosen(Secrecy)]
Name = Annotated[str, app_commands.Range[str, 1, NAME_LIMIT]]
Story = Annotated[str, app_commands.Range[str, 1, STORY_LIMIT]]
Count = Annotated[int, app_commands.Range[int, 1, MAX_COMBATANTS]]
Anyone = Annotated[str, Suggested(lambda play, _: names(nameable(play)))]
Controlled = Annotated[str, Suggested(lambda play, _: names(filter(play.controls, nameable(play))))]
Combatant = Annotated[str, Suggested(lambda play, _: names(play.table.combatants()))]
Target = Annotated[str, Suggested(targets)]
Rollable = Annotated[str, Suggested(rollable)]


def narrated(callback: Callback) -> Callback:
    """Adds the option `say`, which the host puts on the card."""
    return _with_option(callback, "say", "say", Story, "Narration for the card")


def as_character(callback: Callback) -> Callback:
    """Adds the option `as`, which the host puts on the actor."""
    return _with_option(callback, "as_", "as", Controlled, "Which character (a GM may name anyone)")


def acting(callback: Callback) -> Callback:
    """An action in the story: it takes both `as` and `say`."""
    return narrated(as_character(callback))


def _with_option(callback: Callback, key: str, name: str, kind: Any, about: str) -> Callback:
    @wraps(callback)
    async def without_it(*args: Any, **options: Any) -> None:
        del options[key]
        await callback(*args, **options)

    signature = inspect.signature(callback)
    added = inspect.Parameter(key, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=kind)
    parameters = [*signature.parameters.values(), added]
    cast(Any, without_it).__signature__ = signature.replace(parameters=parameters)
    described = app_commands.describe(**{key: about})(without_it)
    return cast(Callback, app_commands.rename(**{key: name})(described))
