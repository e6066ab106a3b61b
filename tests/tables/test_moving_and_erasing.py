"""From any state of any game, a campaign can move to another server and a player can be erased.

SEEDS=50 makes a longer search.
"""

import json

import pytest

from bot.store import schema
from rules.state.redaction import Redaction
from rules.state.ruleset import GAMES
from tests.bot.transfer.exports import carried, newest
from tests.tables.fights import fight
from tests.tables.monkey import Monkey
from tests.tables.stored import rows
from tests.tables.test_random_moves import SEEDS, check_what_is_stored

AVOID = ("campaign", "privacy", "character", "conflict close", "Close", "scene")

pytestmark = [pytest.mark.parametrize("game", GAMES), pytest.mark.parametrize("seed", SEEDS)]


async def romp(monkey, steps, seats=("gm", "ana", "ana", "bo"), place="#table"):
    for _ in range(steps):
        if not monkey.table.board(place):
            await monkey.table.play(f"gm in {place}: /conflict start")
        await monkey.act(monkey.random.choice(seats), place, AVOID)


async def test_an_import_is_equal_to_its_export_and_plays_on(table, game, seed):
    monkey, away = Monkey(table, game, f"move {seed}"), "Elsewhere#hall"
    await table.play(fight(game))
    await romp(monkey, 40)
    await table.play("gm: /campaign export")
    before = json.loads(newest(table, ".json"))
    await table.play(f"""
        gm in {away}: /campaign import file:*.json
        expect: is imported here
        gm in {away}: /campaign export
    """)
    assert carried(json.loads(newest(table, ".json"))) == carried(before)
    await romp(monkey, 20, place=away)
    await check_what_is_stored(table)


async def test_an_erased_player_leaves_no_trace_and_the_rest_play_on(table, game, seed, caplog):
    monkey = Monkey(table, game, f"erase {seed}")
    await table.play("nickname ana: Zelphine" + fight(game))
    await romp(monkey, 40)
    ana, others = table.world.user("ana").id, schema.journal.c.user != table.world.user("ana").id
    history = {row.id for row in await rows(table, schema.journal.select().where(others))}
    await table.play("""
        ana: /privacy
        ana: [Erase]
        ana: [Erase for good]
        expect: stores nothing about you
    """)
    for each in schema.metadata.sorted_tables:
        for row in map(str, await rows(table, each.select())):
            assert "Zelphine" not in row
            assert str(ana) not in row
            assert f'"{Redaction(ana).tag}"' not in row
    assert history <= {row.id for row in await rows(table, schema.journal.select())}
    assert not [record for record in caplog.records if record.name == "bot.jobs.privacy"]
    await romp(monkey, 15, seats=("gm", "bo"))
    await check_what_is_stored(table)
