"""Writes docs/commands.md from the real command tree: `python -m tests.command_reference`."""

import asyncio
from pathlib import Path

from discord import AppCommandOptionType, AppCommandType, app_commands

from bot.practice.table import PracticeTable

PAGE = Path(__file__).parents[1] / "docs" / "commands.md"
SHARED = ("as", "say")
OPENING = """\
# Commands

Every command, with its options. An option in **bold** is required. In Discord, `/help` shows your
next step, with a button for it.

Many actions take two more options, which the tables only name:

| Option | Meaning |
|---|---|
| `as` | Which character acts. A player may name their own, and a GM may name anyone |
| `say` | Narration, shown on the same card |

`python -m tests.command_reference` writes this page from the bot's command tree, and a test fails
when the two differ.
"""
ON_A_MESSAGE = """\
## On a message

Right-click or long-press a message, then **Apps**. These also work in DMs, and as a user-installed
app.

| Command | Does |
|---|---|"""
KINDS = {
    AppCommandOptionType.boolean: "true or false",
    AppCommandOptionType.attachment: "a file",
}


def cell(text):
    return text.replace("|", "\\|").replace("*", "\\*").replace("<", "&lt;")


def takes(option):
    if option.choices:
        return ", ".join(f"`{choice.name}`" for choice in option.choices)
    if option.type is AppCommandOptionType.integer and None not in (
        bounds := (option.min_value, option.max_value)
    ):
        return "{} to {}".format(*bounds)
    return KINDS.get(option.type, "")


def option_line(option):
    name = f"**`{option.display_name}`**" if option.required else f"`{option.display_name}`"
    values = takes(option)
    return f"{name}: {cell(option.description)}" + (f" ({values})" if values else "")


def row(command):
    options = [option_line(o) for o in command.parameters if o.display_name not in SHARED]
    if shared := [f"`{o.display_name}`" for o in command.parameters if o.display_name in SHARED]:
        options.append(", ".join(shared))
    return f"| `/{command.qualified_name}` | {cell(command.description)} | {'<br>'.join(options)} |"


def section(title, about, commands):
    heading = [f"## {title}", "", about, "", "| Command | Does | Options |", "|---|---|---|"]
    return "\n".join([*heading, *map(row, commands)]) + "\n"


def goes_anywhere(command):
    return bool(command.allowed_installs and command.allowed_installs.user)


def reference(tree):
    slash = tree.get_commands(type=AppCommandType.chat_input)
    commands = sorted(slash, key=lambda command: command.name)
    groups = [c for c in commands if isinstance(c, app_commands.Group)]
    single = [c for c in commands if c not in groups]
    anywhere = "These also work in DMs, and as a user-installed app."
    others = [c for c in single if not goes_anywhere(c)]
    sections = [
        section("Anywhere", anywhere, filter(goes_anywhere, single)),
        section("At the table", "These work in every game.", others),
    ]
    for group in groups:
        about = f"{group.description} {anywhere * goes_anywhere(group)}".strip()
        leaves = [c for c in group.walk_commands() if not isinstance(c, app_commands.Group)]
        sections.append(section(f"/{group.name}", about, leaves))
    menus = [
        f"| `{menu.name}` | {cell(menu.callback.__doc__)} |"
        for menu in tree.get_commands(type=AppCommandType.message)
    ]
    return "\n".join([OPENING, *sections, ON_A_MESSAGE, *menus, ""])


async def main():
    async with PracticeTable.open() as table:
        PAGE.write_text(reference(table.bot.tree), "utf-8")


if __name__ == "__main__":
    asyncio.run(main())
