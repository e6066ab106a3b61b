"""The kinds of option that discord.py lacks: suggested from the table, or chosen from an enum."""

from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum
from typing import Any, Generic, TypeVar, cast

import discord
from discord import app_commands

from bot.dispatch.dispatcher import Dispatcher
from bot.dispatch.interactions import actor_of
from rules.engine.play import Play
from rules.errors import RuleError
from rules.text import TypedName, suggestions

CHOICE_LIMIT = 100
MAX_CHOICES = 25

E = TypeVar("E", bound=StrEnum)


class Completed(app_commands.Transformer):
    """A text option with suggestions as people type."""

    async def suggest(
        self, dispatcher: Dispatcher, interaction: discord.Interaction, typed: str
    ) -> Sequence[str | tuple[str, str]]:
        """Best first. A pair is what is shown and what it fills in. A refusal suggests nothing."""
        raise NotImplementedError

    async def transform(self, interaction: discord.Interaction, value: str, /) -> str:
        return TypedName(value)

    async def autocomplete(
        self, interaction: discord.Interaction, value: int | float | str, /
    ) -> list[app_commands.Choice[int | float | str]]:
        try:
            texts = await self.suggest(
                cast(Any, interaction.client).dispatcher, interaction, str(value)
            )
        except RuleError:
            return []
        # Discord sends a name in place of its value once it is edited, so few differ.
        pairs = dict((text, text) if isinstance(text, str) else text for text in texts)
        fitting = [(name, value) for name, value in pairs.items() if 0 < len(name) <= CHOICE_LIMIT]
        return [app_commands.Choice(name=n, value=value) for n, value in fitting[:MAX_CHOICES]]


class Suggested(Completed):
    """Used as `Annotated[str, Suggested(names)]`.

    `names` is given the user's view of the table and the options typed so far.
    """

    def __init__(self, names: Callable[[Play, app_commands.Namespace], Iterable[str]]) -> None:
        self._names = names

    async def suggest(
        self, dispatcher: Dispatcher, interaction: discord.Interaction, typed: str
    ) -> list[str]:
        names = await dispatcher.consult(
            actor_of(interaction), lambda play: list(self._names(play, interaction.namespace))
        )
        return suggestions(typed, names)


class Chosen(app_commands.Transformer, Generic[E]):
    """An option whose choices are the members of an enum, as `Annotated[E, Chosen(E)]`."""

    def __init__(self, kind: type[E], name: Callable[[E], str] = str) -> None:
        self._kind, self._name = kind, name

    @property
    def choices(self) -> list[app_commands.Choice[int | float | str]]:
        return [app_commands.Choice(name=self._name(one), value=one.value) for one in self._kind]

    async def transform(self, interaction: discord.Interaction, value: str, /) -> E:
        return self._kind(value)
