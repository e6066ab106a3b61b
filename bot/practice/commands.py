"""Typing a slash command: from `astro check goal:20` to what Discord would send."""

from collections.abc import Callable
from difflib import get_close_matches
from typing import Any

from discord import AppCommandOptionType as Option
from discord import AppCommandType
from simcord import ChannelHandle
from simcord.interactions import command_leaves

from bot.practice.errors import ClientRefusalError, MalformedPlayError
from bot.practice.simulator import Payload, Simulator
from bot.practice.steps import fold, split_values
from bot.practice.world import World

Upload = Callable[[str], tuple[str, bytes]]

BOOLEANS = {"true": True, "yes": True, "false": False, "no": False}
_MINUS = str.maketrans("−–—", "---")


class TypedCommand:
    def __init__(self, env: Simulator, text: str) -> None:
        known = slash_commands(env)
        for depth in (3, 2, 1):
            words = text.split(maxsplit=depth)
            self.name = fold(" ".join(words[:depth]))
            if self.name in known:
                break
        else:
            typed = fold(" ".join(word for word in text.split()[:2] if ":" not in word))
            first = typed.partition(" ")[0]
            close = get_close_matches(typed, known, n=1) or get_close_matches(first, known, n=1)
            hint = f" Did you mean /{close[0]}?" if close else ""
            raise MalformedPlayError(f"There is no command /{typed}.{hint}")
        self._options = {option["name"]: option for option in known[self.name].get("options") or []}
        names = {name: name for name in self._options}
        self.typed = split_values("".join(words[depth:]), names, r"\s")

    def take_focus(self) -> tuple[str, str]:
        """Remove and return the option still being typed, which is the last."""
        if not self.typed:
            raise MalformedPlayError("End the line with the option to complete, such as 'who:Ch'.")
        return self.typed.popitem()

    def values(self, world: World, where: ChannelHandle, upload: Upload) -> Payload:
        """Discord leaves out an option that was left empty."""
        return {
            name: _value(self._options[name], text, world, where, upload)
            for name, text in self.typed.items()
            if text
        }


def slash_commands(env: Simulator) -> dict[str, Payload]:
    """Every command that people can type, by name, as Discord holds it."""
    top = _of_type(env, AppCommandType.chat_input)
    return {" ".join(path): leaf for command in top for path, leaf in command_leaves(command)}


def message_command(env: Simulator, typed: str) -> str | None:
    names = (command["name"] for command in _of_type(env, AppCommandType.message))
    return next((name for name in names if fold(name) == fold(typed)), None)


def _of_type(env: Simulator, kind: AppCommandType) -> list[Payload]:
    return [one for one in env.backend.commands.get(None, {}).values() if one["type"] == kind.value]


def _value(option: Payload, text: str, world: World, where: ChannelHandle, upload: Upload) -> Any:
    for key in ("value", "name"):
        for choice in option.get("choices") or []:
            if fold(str(choice[key])) == fold(text):
                return choice["value"]
    try:
        match Option(option["type"]):
            case Option.integer:
                return int(text.translate(_MINUS))
            case Option.number:
                return float(text.translate(_MINUS))
            case Option.boolean:
                return BOOLEANS[fold(text)]
            case Option.user:
                return world.member(text, where.guild) if where.guild else world.user(text)
            case Option.role:
                return world.role(text, where.guild)
            case Option.mentionable:
                return world.mentionable(text, where.guild)
            case Option.channel:
                return world.channel(text, where.guild)
            case Option.attachment:
                return upload(text)
            case _:
                return world.with_mentions(text)
    except (KeyError, ValueError):
        kind = Option(option["type"]).name
        raise ClientRefusalError(f"Option '{option['name']}' is not a valid {kind}") from None
