"""The dice option, which suggests recent rolls, macros, a sheet's names and systems."""

import re
from collections.abc import Iterable, Sequence
from typing import Annotated

import discord

from bot.cogs.transformers import CHOICE_LIMIT, Completed
from bot.dispatch.dispatcher import Dispatcher
from bot.dispatch.interactions import actor_of
from bot.store.journal import recent_rolls
from rules import systems
from rules.engine.play import Play
from rules.moves import seating
from rules.moves.notation import Reader
from rules.systems.catalog import LIBRARY
from rules.text import fold, names_any, one_line, shorten, suggestions

_RECENT = 10
_SYSTEMS = 8
_SHORTEST_NAME = 2
_STARTERS = ("d20", "2d6+3", "d20+5 adv", "4d6k3", "8d10>=7")
_LAST_WORD = re.compile(r"(?<!\w)(?:[^\W\d]\w*)?$")


class _Notation(Completed):
    async def suggest(
        self, dispatcher: Dispatcher, interaction: discord.Interaction, typed: str
    ) -> list[str | tuple[str, str]]:
        actor, typed = actor_of(interaction), one_line(typed)
        # Enter picks the first suggestion, so that must be what was typed, or there must be none.
        if len(typed) > CHOICE_LIMIT:
            return []
        rolls, numbers = await dispatcher.consult(actor, _names)
        recent = await dispatcher.store.read(recent_rolls, actor)
        games = [] if names_any(typed, rolls) else _systems(typed)
        return [typed, *_completions(typed, recent, rolls, numbers), *games]


def _names(play: Play) -> tuple[list[str], list[str]]:
    rolls, numbers = Reader(play, openly=False).names()
    if play.maybe_table and (who := seating.current(play)):
        rolls += [name.replace(" ", "_") for name in play.game.rolls(who) if play.game.system]
        rolls += play.game.checks(who)
    return rolls, numbers


def _systems(typed: str) -> list[str | tuple[str, str]]:
    """The form of each system that it may name, and the ways in which the likeliest can go on."""
    if len(typed) < _SHORTEST_NAME or systems.is_plain(typed):
        return []
    found = LIBRARY.suggest(typed)[:_SYSTEMS]
    forms = [
        (shorten(f"{system.usage} · {system.title}", CHOICE_LIMIT), value)
        for system, value in found
    ]
    if len(found) != 1:
        return [*forms]
    return [*forms, found[0].value, *LIBRARY.continuations(found[0])]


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
