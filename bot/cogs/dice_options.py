"""The dice option, which suggests recent rolls, macros and a sheet's names."""

import re
from collections.abc import Iterable, Sequence
from typing import Annotated

import discord

from bot.cogs.transformers import CHOICE_LIMIT, Completed
from bot.dispatch.dispatcher import Dispatcher
from bot.dispatch.interactions import actor_of
from bot.store.journal import recent_rolls
from rules.moves.notation import Reader
from rules.text import fold, names_any, one_line, suggestions

_RECENT = 10
_STARTERS = ("d20", "2d6+3", "d20+5 adv", "4d6k3", "8d10>=7")
_LAST_WORD = re.compile(r"(?<!\w)(?:[^\W\d]\w*)?$")


class _Notation(Completed):
    async def suggest(
        self, dispatcher: Dispatcher, interaction: discord.Interaction, typed: str
    ) -> list[str]:
        actor, typed = actor_of(interaction), one_line(typed)
        # Enter picks the first suggestion, so that must be what was typed, or there must be none.
        if len(typed) > CHOICE_LIMIT:
            return []
        rolls, numbers = await dispatcher.consult(actor, lambda p: Reader(p, openly=False).names())
        recent = await dispatcher.store.read(recent_rolls, actor)
        return [typed, *_completions(typed, recent, rolls, numbers)]


def _completions(
    typed: str, recent: Iterable[str], rolls: Sequence[str], numbers: Sequence[str]
) -> list[str]:
    found = [text for text in dict.fromkeys(recent) if fold(typed) in fold(text)][:_RECENT]
    found += suggestions(typed, rolls)
    if (word := _LAST_WORD.search(typed)) and typed[: word.start()].rstrip().endswith((*"+-*/(,",)):
        names = [n for n in (*numbers, *rolls) if not word[0] or names_any(word[0], [n])]
        found += [typed[: word.start()] + name for name in names]
    return found if found or typed else list(_STARTERS)


Notation = Annotated[str, _Notation()]
