"""Random moves from random seats. The table itself fails a step on any error in the bot, any
unanswered interaction and any message past Discord's limits.

SEEDS=50 makes a longer search.
"""

import os
import re

import pytest

from bot.store import schema
from rules.state.documents import SCHEMA, assemble, dump, load
from rules.state.ruleset import GAMES
from tests.shown import markdown_of
from tests.tables.buttons import Buttons
from tests.tables.fights import fight
from tests.tables.monkey import Monkey, commands
from tests.tables.stored import documents, last_id, rows

SEEDS = range(int(os.environ.get("SEEDS", "1")))
ENDS_THE_CAMPAIGN = ("campaign delete", "campaign archive", "campaign create", "privacy")

pytestmark = pytest.mark.parametrize("game", GAMES)


async def check_what_is_stored(table):
    campaigns = {}
    for row in await rows(table, schema.documents.select()):
        # With a space, as the very text that was saved is not parsed again.
        document = load(row.key, SCHEMA, f"{row.body} ")
        assert document == load(row.key, SCHEMA, row.body)
        assert dump(document) == row.body
        campaigns.setdefault(row.campaign, []).append(document)
    for stored in campaigns.values():
        assert assemble(stored, table.world.main.id).contradiction() is None


@pytest.mark.parametrize("seed", SEEDS)
async def test_every_state_is_sound_and_what_is_not_journaled_changes_nothing(table, game, seed):
    monkey, buttons = Monkey(table, game, seed), Buttons(table)
    await table.play(fight(game))
    await table.play("gm in #side: /campaign bind\ngm in #side: /conflict start")
    for _ in range(200):
        place = monkey.random.choice(["#table"] * 7 + ["#side"])
        if not table.board(place):
            await table.play(f"gm in {place}: /conflict start")
        before, journaled = await documents(table), await last_id(table, schema.journal)
        await monkey.act(monkey.random.choice(["gm", "gm", "ana", "bo"]), place, ENDS_THE_CAMPAIGN)
        if await last_id(table, schema.journal) == journaled:
            assert await documents(table) == before
        else:
            await check_what_is_stored(table)
            assert not await buttons.stale(place)
    assert await last_id(table, schema.journal) > 30, "too few moves got through to prove much"


def as_if_never_revealed(stored):
    """What was revealed stays revealed, which is the one trace that an undo may leave."""
    for document in stored.values():
        if document.get("fate"):
            document["fate"]["shown"] = []
    return stored


@pytest.mark.parametrize("seed", SEEDS)
async def test_a_move_and_its_undo_leave_the_table_as_it_was(table, game, seed):
    monkey, undone = Monkey(table, game, f"undo {seed}"), 0
    await table.play(fight(game))
    for _ in range(600):
        before, board = await documents(table), table.board()
        avoid = (*ENDS_THE_CAMPAIGN, "undo", "Undo", "campaign gm")
        await monkey.act(monkey.random.choice(["gm", "ana", "bo"]), avoid=avoid)
        if await documents(table) != before and (monkey.random.random() < 0.5 or not table.board()):
            await table.play("gm: /undo\ngm: [Undo]\nexpect: undid")
            assert as_if_never_revealed(await documents(table)) == as_if_never_revealed(before)
            assert table.board() == board or "already seen" in table.board()
            if (undone := undone + 1) == 15:
                break
    assert undone == 15


async def test_text_stays_text_in_every_field(table, game):
    zed = table.world.member("zed").id
    hostile = [
        f"@everyone <@{zed}> **a",
        "[a](https://evil.example) ||b",
        "# \u202eq\x00`` ~~c\\",
        "-# https://evil.example `",
    ]
    monkey = Monkey(table, game, "hostile", hostile)
    await table.play(f"nickname ana: {hostile[1][:32]}")
    await table.play(fight(game, hostile[0]))
    for name in commands(table):
        if not name.startswith((*ENDS_THE_CAMPAIGN, "conflict close", "scene")):
            for who in ("gm", "ana"):
                await monkey.command(who, name, optional=0.6)
                await monkey.act(who, avoid=(*ENDS_THE_CAMPAIGN, "conflict close", "Close"))
                assert not table.screen.pinged & {"everyone", "zed"}
    live = re.compile(rf"(?<!\\)(<@{zed}>|\[a\]|\*\*a(?!\w)|\|\|b|~~c)|https://evil|@everyone")
    for message in table.screen.messages() + table.screen.replaced:
        text = markdown_of(message)
        outside_code = re.sub(r"\\[\\`]|```.*?```|`[^`]*`", "", text, flags=re.S)
        assert not live.search(outside_code), text
        assert not set(text) & {"\u202e", "\x00"}, text
