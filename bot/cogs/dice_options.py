"""What the dice commands share: where they work, and what they suggest."""

import re
from collections.abc import Iterable, Sequence
from typing import Annotated, Any, TypeVar, cast

import discord
from discord import app_commands

from bot.host import Host
from bot.requests import actor_of
from bot.store.journal import recent_rolls
from rules.errors import RuleError
from rules.table.moves.notation import Reader
from rules.text import fold, one_line

T = TypeVar("T")
Choices = list[app_commands.Choice[int | float | str]]

CHOICE_LIMIT = 100
MAX_CHOICES = 25
_RECENT = 10
_STARTERS = ("d20", "2d6+3", "d20+5 adv", "4d6k3", "8d10>=7")
_LAST_WORD = re.compile(r"(?<!\w)(?:[^\W\d]\w*)?$")


def anywhere(command: T) -> T:
    """Also in DMs, and wherever someone takes the app with them."""
    installs = app_commands.allowed_installs(guilds=True, users=True)
    contexts = app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
    return installs(contexts(command))


class _Notation(app_commands.Transformer):
    async def transform(self, interaction: discord.Interaction, value: str, /) -> str:
        return value

    async def autocomplete(
        self, interaction: discord.Interaction, value: int | float | str, /
    ) -> Choices:
        host: Host = cast(Any, interaction.client).host
        actor, typed = actor_of(interaction), one_line(str(value))
        # Enter picks the first suggestion, so that must be what was typed, or there must be none.
        if len(typed) > CHOICE_LIMIT:
            return []
        try:
            rolls, numbers = await host.consult(actor, lambda p: Reader(p, openly=False).names())
        except RuleError:
            return []
        recent = await host.store.read(recent_rolls, actor)
        texts = [typed, *_completions(typed, recent, rolls, numbers)]
        fitting = [text for text in dict.fromkeys(texts) if 0 < len(text) <= CHOICE_LIMIT]
        # Discord sends a name in place of its value once it is edited, so they are the same.
        return [app_commands.Choice(name=text, value=text) for text in fitting[:MAX_CHOICES]]


def _completions(
    typed: str, recent: Iterable[str], rolls: Sequence[str], numbers: Sequence[str]
) -> list[str]:
    wanted = fold(typed)
    found = [text for text in dict.fromkeys(recent) if wanted in fold(text)][:_RECENT]
    found += [name for name in rolls if wanted in name]
    if (word := _LAST_WORD.search(typed)) and typed[: word.start()].rstrip().endswith((*"+-*/(,",)):
        names = [name for name in (*numbers, *rolls) if name.startswith(fold(word[0]))]
        found += [typed[: word.start()] + name for name in names]
    return found if found or typed else list(_STARTERS)


Notation = Annotated[str, _Notation()]
