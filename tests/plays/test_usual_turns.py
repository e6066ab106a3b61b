"""The table of taps and keys in the players' page, played row by row."""

import re
from pathlib import Path

import pytest

from tests.shown import labels_of

PAGE = Path(__file__).parents[2] / "docs" / "players.md"

SET_UPS = {
    "Astro Inferno": """
        gm: /conflict start game:astro-inferno
        gm: /astro foe name:Wolf kind:champion mortality:5
        ana: /astro sheet text:finesse 18, Spear att 2 dam 4 finesse
    """,
    "Contingency": """
        gm: /conflict start game:contingency
        gm: /contingency foe name:Wolf
        ana: /contingency sheet text:Grace 3
    """,
    "Flagstone": """
        gm: /conflict start game:flagstone
        gm: /flagstone foe name:Wolf health:99
        ana: [Join]
        gm: /conflict next who:ana
    """,
    "Anima Prime": """
        gm: /conflict start game:anima-prime
        gm: /anima foe name:Wolf
        ana: /anima sheet text:Blades 4, Acrobatics 3, Lore 2
        ana: [Join]
        gm: /conflict next who:ana
    """,
    "Any other": """
        gm: /conflict start game:freeform
        gm: /track add name:Wolf hp:99
        ana: /track sheet text:hp 24, sword d20+5, slash d8+3
        ana: [Join]
        gm: /conflict next who:ana
    """,
}


def row_of(game):
    (row,) = re.findall(rf"^\| {game} \|(.*)\|$", PAGE.read_text("utf-8"), re.MULTILINE)
    labels, taps, typed, keys = row.split("|")
    return re.findall("`(.+?)`", labels), int(taps), typed.strip(" `"), int(keys)


def buttons(table):
    return [label for message in table.messages() for label in labels_of(message)]


@pytest.mark.parametrize("game", SET_UPS)
async def test_each_step_is_one_tap(table, game):
    labels, taps, _, _ = row_of(game)
    await table.play(SET_UPS[game])
    shown = ""
    for label in labels:
        assert any(button.startswith(label) for button in buttons(table)), label
        shown += await table.play(f"ana: [{label}]") + "\n"
    assert re.search(r"^\[table\] (@gm )?\S+ ana (·|→|rolls)", shown, re.MULTILINE)
    assert taps == len(labels)


@pytest.mark.parametrize("game", SET_UPS)
async def test_the_typed_command_rolls_at_once(table, game):
    _, _, typed, keys = row_of(game)
    await table.play(SET_UPS[game])
    shown = await table.play(f"ana: {typed}")
    assert re.search(r"^\[table\] (@gm )?\S+ ana (·|→|rolls)", shown, re.MULTILINE)
    assert keys == len(typed)
