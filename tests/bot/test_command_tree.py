"""Discord refuses the whole sync if one command breaks a limit, and simcord does not check."""

import re
from collections import Counter

import pytest

CHAT_INPUT, SUBCOMMAND, GROUP = 1, 1, 2
MOST_OF_A_TYPE = {CHAT_INPUT: 100, 2: 15, 3: 15}
# What discord.py fills in where no description was written.
UNDESCRIBED = "…"


def size(node):
    texts = (node["name"], node.get("description", ""), node.get("value", ""))
    children = node.get("options", []) + node.get("choices", [])
    return sum(len(str(text)) for text in texts) + sum(map(size, children))


def faults(node, above=()):
    path = (*above, node["name"])
    options, choices = node.get("options", []), node.get("choices", [])
    required = [option.get("required", False) for option in options]
    branches = {option["type"] in (SUBCOMMAND, GROUP) for option in options}
    broken = {
        "bad name": not re.fullmatch(r"[-\w']{1,32}", path[-1]) or path[-1] != path[-1].lower(),
        "no description": node["description"] in ("", UNDESCRIBED),
        "description over 100": len(node["description"]) > 100,
        "over 8000 characters": not above and size(node) > 8000,
        "over 25 options": len(options) > 25,
        "repeated option": len({option["name"] for option in options}) < len(options),
        "optional before required": required != sorted(required, reverse=True),
        "subcommands beside options": len(branches) > 1,
        "nested too deep": len(path) > 2 and True in branches,
        "empty group": bool(above) and node["type"] == GROUP and not options,
        "over 25 choices": len(choices) > 25,
        "choices with autocomplete": bool(choices) and node.get("autocomplete", False),
        "choice over 100": any(
            not 1 <= len(str(choice[key])) <= 100 for choice in choices for key in ("name", "value")
        ),
        "text over 6000": node.get("max_length", 0) > 6000,
    }
    found = [f"/{' '.join(path)}: {fault}" for fault, holds in broken.items() if holds]
    return found + [fault for option in options for fault in faults(option, path)]


async def test_the_command_tree_fits_discords_limits(table):
    tree = table.bot.tree
    commands = [command.to_dict(tree) for command in tree.get_commands()]
    counts = Counter(command["type"] for command in commands)
    assert counts[CHAT_INPUT] > 0
    assert all(count <= MOST_OF_A_TYPE[kind] for kind, count in counts.items())
    slash = [command for command in commands if command["type"] == CHAT_INPUT]
    assert [fault for command in slash for fault in faults(command)] == []


def option(name="dice", **fields):
    return {"name": name, "description": "What to roll", "type": 3, **fields}


def choices(count, length=1):
    return [{"name": "x" * length, "value": "x" * length}] * count


@pytest.mark.parametrize(
    ("options", "fault"),
    [
        ([option("Dice")], "/roll Dice: bad name"),
        ([option(description=UNDESCRIBED)], "/roll dice: no description"),
        ([option(), option("show", required=True)], "/roll: optional before required"),
        ([option(choices=choices(26))], "/roll dice: over 25 choices"),
        ([option(choices=choices(1, 101))], "/roll dice: choice over 100"),
        ([option(name, choices=choices(25, 100)) for name in "ab"], "/roll: over 8000 characters"),
    ],
)
def test_a_broken_limit_is_named(options, fault):
    assert faults(option("roll", type=CHAT_INPUT, options=options)) == [fault]
