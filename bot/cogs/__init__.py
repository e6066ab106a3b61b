"""Slash commands. A cog turns options into a move, and leaves the rest to the host."""

from importlib import import_module
from pkgutil import iter_modules, walk_packages

import bot.cards
import rules.games  # noqa: F401
from bot.cogs.base import TableCog


def all_cogs() -> list[type[TableCog]]:
    """Every cog in this package. Card modules are loaded too, as they register themselves."""
    for module in walk_packages(bot.cards.__path__, "bot.cards."):
        import_module(module.name)
    modules = [import_module(m.name) for m in iter_modules(__path__, f"{__name__}.")]
    return [
        found
        for module in modules
        for name, found in vars(module).items()
        if name.endswith("Cog") and found.__module__ == module.__name__ != TableCog.__module__
    ]
