"""Brings the catalogues up to date with the source, and compiles them.

Run as `python -m tests.catalogues`. A reworded message keeps its old translation, marked fuzzy.
"""

import ast
import asyncio
from functools import cache
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from bot.practice.table import PracticeTable
from hatch_build import CATALOGUES, compile_catalogues
from rules.languages import LANGUAGES

ROOT = Path(__file__).parents[1]
TRANSLATED = [code for code in LANGUAGES if code != "en"]
COMMANDS = "commands"
DESCRIPTION = 100
# Discord's limits, for a message that is given to one of these by position or by keyword.
LIMITS = {
    "Button": {0: 80},
    "Beside": {1: 80},
    "Option": {0: 100, 2: 100, "about": 100},
    "Menu": {0: 150},
    "one_of": {0: 150},
    "Form": {0: 45},
    "Field": {1: 45, "hint": 100, "about": 100},
    "number_field": {1: 45, 3: 100, "about": 100},
    "Pick": {1: 45, "about": 100},
    "Choice": {1: 100, 2: 100},
    "Checkbox": {1: 45, "about": 100},
    "Upload": {1: 45, "about": 100},
    "HouseRule": {1: 100},
}


def source_of(code):
    return CATALOGUES / f"{code.replace('-', '_')}.po"


def read(code):
    path = source_of(code)
    if not path.exists():
        about = "# Model-made, and not yet read by a native speaker. See docs/languages.md."
        names = ("version", "msgid_bugs_address", "last_translator", "language_team")
        blank = dict.fromkeys(names, " ")
        return Catalog(path.stem, None, about, "Undercup", fuzzy=False, **blank)
    with path.open("rb") as text:
        return read_po(text, abort_invalid=True)


@cache
def calls():
    """Every call of a plain name in the source, as (file, name, call)."""
    paths = sorted([*ROOT.glob("bot/**/*.py"), *ROOT.glob("rules/**/*.py")])
    return [
        (path.relative_to(ROOT).as_posix(), node.func.id, node)
        for path in paths
        for node in sorted(ast.walk(ast.parse(path.read_bytes())), key=_line)
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name)
    ]


def _line(node):
    return getattr(node, "lineno", 0)


@cache
def limits():
    """By message id: the most characters that Discord takes where it is shown."""
    found = {}
    for _, name, call in calls():
        given = dict(enumerate(call.args)) | {k.arg: k.value for k in call.keywords}
        for place, limit in LIMITS.get(name, {}).items():
            for id in _ids(given.get(place)):
                found[id] = min(found.get(id, limit), limit)
    return found


def _ids(node):
    match node:
        case ast.Call(ast.Name("_" | "ngettext"), [ast.Constant(id), *_]):
            return [id]
        case ast.IfExp(body=one, orelse=other):
            return _ids(one) + _ids(other)
    return []


def described(node):
    """A command's descriptions and its choices' names, with those of all that is under it."""
    own = [node.get("description"), *(choice["name"] for choice in node.get("choices", []))]
    return [*filter(None, own), *(t for under in node.get("options", []) for t in described(under))]


def template(tree):
    catalog = Catalog(fuzzy=False)
    for file, name, call in calls():
        if name in ("_", "ngettext"):
            ids = call.args[: 1 if name == "_" else 2]
            literal = all(isinstance(id, ast.Constant) for id in ids)
            assert literal, f"{file}:{call.lineno} has a template that is not a literal"
            id = ids[0].value if name == "_" else tuple(id.value for id in ids)
            catalog.add(id, locations=[(file, None)])
    for command in tree.get_commands():
        for text in described(command.to_dict(tree)):
            catalog.add(text, locations=[(COMMANDS, None)])
    for message in catalog:
        message.flags.clear()  # Babel takes "100% of" for a format, which tools would then check.
        if limit := limit_of(message):
            message.auto_comments = [f"At most {limit} characters"]
    return catalog


def limit_of(message):
    is_command = (COMMANDS, None) in message.locations
    id = message.id[0] if message.pluralizable else message.id
    return limits().get(id, DESCRIPTION if is_command else None)


def write(code, catalog):
    CATALOGUES.mkdir(exist_ok=True)
    with source_of(code).open("wb") as text:
        write_po(text, catalog, width=None, ignore_obsolete=True, include_lineno=False)


async def main(guess=True):
    async with PracticeTable.open() as table:
        wanted = template(table.bot.tree)
    for code in TRANSLATED:
        catalog = read(code)
        catalog.update(wanted, no_fuzzy_matching=not guess, update_creation_date=False)
        write(code, catalog)
    compile_catalogues()


if __name__ == "__main__":
    asyncio.run(main())
