"""Nobody receives what they cannot see: random play in a private place, and a GM outside it."""

import pytest

from rules.state.ruleset import GAMES
from tests.tables.fights import fight
from tests.tables.monkey import Monkey
from tests.tables.test_hidden import read_everything

KEEPS_THE_FIGHT = ("campaign", "privacy", "conflict close", "Close", "scene", "undo", "character")


@pytest.mark.parametrize("game", GAMES)
async def test_a_gm_outside_a_private_place_gets_nothing_from_it(table, game):
    place = ("#den", "#table/Den")[list(GAMES).index(game) % 2]
    await table.play(f"""
        private {place}: gm ana bo
        gm: /campaign create name:Ash game:{game}
        gm: /campaign gm user:cy
        gm: /campaign gm user:dee
        dee leaves
        gm: /campaign rule name:fate-dm value:gm
        gm: /campaign rule name:reminder value:1
        gm in {place}: /campaign bind
    """)
    for step in fight(game, "Grendel").strip().splitlines():
        await table.play(step.replace(": ", f" in {place}: ", 1) if ": /" in step else step)
    await table.play(f"""
        ana in {place}: /roll dice:d20 Grendel show:blind
        expect: [dm gm]
        gm in {place}: /fate leave as:bo
        expect: [dm gm]
    """)
    monkey = Monkey(table, game, "sight")
    for _ in range(40):
        await monkey.act(monkey.random.choice(["gm", "ana", "bo"]), place, KEEPS_THE_FIGHT)
    await table.play("wait 2 hours")
    await read_everything(monkey, "cy")
    await table.play(f"gm in {place}: /conflict close\ngm in {place}: [Close]")

    assert "[dm cy]" not in table.transcript
    assert "[dm dee]" not in table.transcript
    seen = table.seen_by("cy") + str(list(table.screen.files.values()))
    assert "Grendel" not in seen
    assert place not in seen
