"""Each catalogue is whole, current and safe to show. `python -m tests.catalogues` updates them."""

import re

import pytest
from babel.messages import Message

from bot.locales.commands import CommandTranslator
from tests import catalogues
from tests.bot.test_command_tree import faults

PLACEHOLDER = re.compile(r"\{\w+\}")
COMMAND = re.compile(r"(?<![\w/.:}-])/[a-z]{3,}")


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def mistakes(message):
    """What is wrong with one entry."""
    english = forms(message.id)
    if message.fuzzy or not all(forms(message.string)):
        return ["untranslated"]
    found = []
    known = set(PLACEHOLDER.findall("".join(english)))
    for index, said in enumerate(forms(message.string)):
        source = english[min(index, len(english) - 1)]
        # One of a thing may go without its number, or need it where English did not.
        free = {"{count}"} if message.pluralizable and not index else set()
        allowed = known | ({"{count}"} if message.pluralizable else set())
        if not set(PLACEHOLDER.findall(source)) - free <= set(PLACEHOLDER.findall(said)) <= allowed:
            found.append("placeholders differ")
        if set(COMMAND.findall(source)) != set(COMMAND.findall(said)):
            found.append("commands differ")
        if said.count("`") % 2 or said.count("**") % 2 or re.search(r"\}'s\b", said):
            found.append("broken marks")
        if len(PLACEHOLDER.sub("", said)) > (catalogues.limit_of(message) or 2000):
            found.append("too long")
    return found


@pytest.mark.parametrize("code", catalogues.TRANSLATED)
def test_every_entry_is_translated_and_fits(code):
    entries = [message for message in catalogues.read(code) if message.id]
    assert {message.id: found for message in entries if (found := mistakes(message))} == {}


@pytest.mark.sqlite
async def test_no_entry_is_missing_or_stale(table):
    wanted = {message.id for message in catalogues.template(table.bot.tree)}
    for code in catalogues.TRANSLATED:
        assert {message.id for message in catalogues.read(code)} ^ wanted == set(), code


def longest(node):
    """Discord counts the longest translation of each field toward a command's limits."""
    node = dict(node)
    for field in ("name", "description"):
        if translations := node.get(f"{field}_localizations"):
            node[field] = max(node[field], *translations.values(), key=len)
    return node | {key: [*map(longest, node[key])] for key in ("options", "choices") if key in node}


@pytest.mark.sqlite
async def test_commands_keep_their_names_and_fit_in_every_language(table):
    tree, translator = table.bot.tree, CommandTranslator()
    await translator.learn(one.to_dict(tree) for one in tree.get_commands())
    commands = [await one.get_translated_payload(tree, translator) for one in tree.get_commands()]
    slash = [command for command in commands if command["type"] == 1]
    assert not any(command["name_localizations"] for command in commands)
    [roll] = [command for command in slash if command["name"] == "roll"]
    assert roll["description_localizations"].keys() == {"de", "fr", "es-ES", "es-419", "pt-BR"}
    assert [fault for command in slash for fault in faults(longest(command))] == []


@pytest.mark.parametrize(
    ("english", "said", "mistake"),
    [
        ("{name} waits", "", "untranslated"),
        ("{name} waits", "{Name} wartet", "placeholders differ"),
        (("a die", "{count} dice"), ("ein Würfel", "viele Würfel"), "placeholders differ"),
        ("Try /help.", "Versuch /hilfe.", "commands differ"),
        ("Press **Join**", "Drück **Beitreten", "broken marks"),
        ("My turn", "x" * 81, "too long"),
    ],
)
def test_a_mistake_is_named(english, said, mistake):
    assert mistakes(Message(english, said)) == [mistake]
