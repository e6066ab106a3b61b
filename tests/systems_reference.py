"""`python -m tests.systems_reference` rewrites the tables of docs/systems.md from the library."""

from pathlib import Path

from bot.locales import ENGLISH
from rules.systems import parse
from rules.systems.catalog import LIBRARY, NOTICE
from rules.systems.library import minor
from rules.systems.peers import NOTATIONS, as_notation

PAGE = Path(__file__).parents[1] / "docs" / "systems.md"
MARK = "<!-- The rest is written by python -m tests.systems_reference. -->"


def code(text):
    return f"`{text}`"


def row(*cells):
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def table(headings, rows):
    return "\n".join([row(*headings), "|" + "---|" * len(headings), *(row(*one) for one in rows)])


def named(things):
    return ", ".join(f"{ENGLISH.plain(thing.label)} (`{thing.id}`)" for thing in things)


def spellings(aliases, meaning):
    rolled = [
        f"`{a.example}` ({a.peer}) is `{meaning(a.example)}`" for a in aliases if not a.refusal
    ]
    refused = ", ".join(code(alias.example) for alias in aliases if alias.refusal)
    return "; ".join([*rolled, *([f"refused: {refused}"] if refused else [])])


def turns(system):
    if (order := system.initiative) is None:
        return "The table chooses"
    if order.cards:
        return "[A card each round](tables-and-decks.md#initiative-from-a-deck)"
    stat = f"({order.stat})" if "{}d" in order.dice else order.stat
    return code(order.dice.format(stat)) + ", lowest first" * order.lowest_first


def entry(system):
    facts = {
        "Type": code(system.usage),
        "Example": code(system.example),
        "Other ids": ", ".join(map(code, system.also)),
        "Outcomes": named(system.outcomes),
        "Side results": named(system.flags),
        "Other bots": spellings(system.aliases, lambda text: parse(text).spelling),
    }
    if system in LIBRARY.systems and system.id not in ("5e", "pf2"):
        number = system.for_number(3)
        carried = "".join(f", with the sheet's `{word}`" for word in system.carried)
        facts["A sheet's 3"] = code(number) + carried if number else "Not enough for a roll"
        facts["Initiative"] = turns(system)
    lines = [f"- **{name}:** {fact}" for name, fact in facts.items() if fact]
    return "\n".join([f"### {system.name}\n", *lines, *(f"- {note}" for note in system.notes)])


def reference():
    every = (*LIBRARY.systems, *minor.SYSTEMS)
    plain = [
        (code(alias.example), "Refused" if alias.refusal else code(as_notation(alias.example)))
        for alias in NOTATIONS
    ]
    credits = dict.fromkeys(system.credit for system in every if system.credit)
    parts = [
        PAGE.read_text("utf-8").partition(MARK)[0] + MARK,
        f"## The {len(LIBRARY.systems)} systems",
        *map(entry, LIBRARY.systems),
        "## Smaller rolls",
        "These stand behind Dice Maiden's aliases. No campaign plays them.",
        *map(entry, minor.SYSTEMS),
        "## Dice Maiden's names for plain dice",
        table(("Type", "Rolls"), plain),
        "## Credits",
        NOTICE,
        "\n".join(f"- {credit}" for credit in credits),
    ]
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    PAGE.write_text(reference(), "utf-8")
