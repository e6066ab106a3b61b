"""Decorators for commands: where they work, and the options that the dispatcher reads."""

import inspect
from collections.abc import Callable, Coroutine
from functools import wraps
from typing import Any, TypeVar, cast

from discord import app_commands

from bot.cogs.options import Controlled, Story

T = TypeVar("T")
Callback = TypeVar("Callback", bound=Callable[..., Coroutine[Any, Any, None]])


def anywhere(command: T) -> T:
    """Also in DMs, and wherever someone takes the app with them."""
    installs = app_commands.allowed_installs(guilds=True, users=True)
    contexts = app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
    return installs(contexts(command))


def narrated(callback: Callback) -> Callback:
    """Adds the option `say`, which the dispatcher puts on the card."""
    return _with_option(callback, "say", "say", Story, "Narration for the card")


def as_character(callback: Callback) -> Callback:
    """Adds the option `as`, which the dispatcher puts on the actor."""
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
