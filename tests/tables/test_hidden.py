"""Hidden means hidden: the same game, played twice with different secrets, looks the same.

A random player uses every command, suggestion and button in one run. The other run repeats
their steps, and all that they are shown must match, down to colours and button ids.
"""

import logging
import re
from contextlib import asynccontextmanager

import pytest

from bot.cards.actions import ACTIONS, View
from bot.practice.screen import label_of
from bot.practice.table import PracticeTable
from rules.state.ruleset import GAMES
from tests.tables.fights import fight, foe
from tests.tables.monkey import Monkey, call_of, commands, controls

REVEALS = ("conflict close", "reveal", "Reveal", "astro end", "The conflict ends", "scene", "undo")
REVEALS += ("deck shuffle", "Shuffle", "deck end", "End the deck")
LEAVES = ("campaign", "character delete", "character give", "privacy", "Erase", "Delete")
READS = (
    *("campaign show", "campaign list", "campaign export", "character show", "character list"),
    *("conflict show", "log", "luck", "odds", "waiting", "help", "macro list", "privacy", "undo"),
    *("clock list", "note list", "counter list", "recap", "table list", "deck hand"),
)


def hidden_rolls(faces, *rollers):
    return (
        "".join(f"dice: {faces}\n{who}: /roll dice:3d8 show:{show}\n" for who, show in rollers)
        + f"dice: {faces}\ngm: /fate leave as:ana\n"
    )


def unseen_foes(game, names, number):
    """Each takes the same number of steps, as the seeded dice follow the clock."""
    lurker, prepared = names
    return f"""
        {foe(game, lurker, number)} secret:all
        gm in #prep: /campaign bind
        {foe(game, prepared, number).replace("gm:", "gm in #prep:")}
        gm: /character rename who:{lurker} name:{lurker} Lord
    """


def hidden_goals(names, number):
    first, second = names
    return f"""
        gm: /goal add name:Find {first} difficulty:{number} rounds:{number} secret:true
        gm: /goal add name:Stop {second} difficulty:1 after:Find {first} secret:true
        gm: /goal edit goal:Stop {second} difficulty:{number}
    """


def secret_records(names, number):
    """One table ends with more of them, as it refuses other steps, and under names in play."""
    first, second = names
    name = "Imp" if number > 1 else first
    return f"""
        gm: /clock add name:{name} segments:{number + 1} secret:true
        gm: /clock tick name:{name} by:{number} say:{second} stirs [[d100]].
        gm: /clock add name:Ogre secret:true
        gm: /note add text:{first} is behind the gate. secret:true
        gm: /note add text:Imp secret:true
        gm: /note delete text:Ogre
        gm: /character portrait who:{name} link:https://example.com/{first}
        gm: /counter set name:{second} value:{number} who:{first} Lord
    """


@pytest.fixture
def twin(bot_type, tmp_path, caplog):
    """Opens a table. When it closes, `seen` has all that its viewer and its host could see."""

    @asynccontextmanager
    async def open_table(viewer, seen):
        caplog.clear()
        caplog.set_level(logging.INFO, "bot")
        async with PracticeTable.open(folder=tmp_path, bot_type=bot_type) as table:
            yield table
            user = table.world.member(viewer).id
            messages = [*table.screen.replaced, *table.screen.messages()]
            raw = [
                str((m.content, m.components, m.pinned, m.ping_user_ids))
                for m in messages
                if table.screen.can_see(user, table.screen.show(m, []))
            ]
            files = [data.decode(errors="backslashreplace") for data in table.screen.files.values()]
            logged = [r.getMessage() for r in caplog.records if r.name.startswith("bot")]
            logged = [line for line in logged if not re.search(r"took \d+ ms", line)]
            lines = [*table.seen_by(viewer).splitlines(), *raw, *files, *logged]
            seen += [re.sub("[0-9a-f]{64}", "SEAL", line) for line in lines]

    return open_table


async def compare(twin, game, viewer, setups, explore):
    first, second = [], []
    async with twin(viewer, first) as table:
        await table.play(setups[0])
        monkey = Monkey(table, game, f"hidden {viewer}")
        await explore(monkey)
    async with twin(viewer, second) as table:
        await table.play(setups[1])
        await table.play("\n".join(monkey.steps))
    assert not any("undercup-seal-1" in line and "Verify" in line for line in first), "revealed"
    assert first == second
    return "\n".join(first)


async def read_everything(monkey, who):
    for name, command in commands(monkey.table).items():
        if name in READS:
            await monkey.command(who, name, optional=0)
            await monkey.command(who, name, optional=1)
        for option in command.get("options") or []:
            if option.get("autocomplete"):
                await monkey.do(f"{who}: suggest /{name} {option['name']}:")


@pytest.mark.parametrize("game", GAMES)
async def test_a_player_learns_nothing_of_hidden_faces_or_of_what_a_gm_keeps_secret(twin, game):
    rollers = [("bo", "me"), ("bo", "gm"), ("bo", "sealed"), ("ana", "blind"), ("ana", "sealed")]
    setups = [
        fight(game)
        + hidden_rolls(faces, *rollers)
        + unseen_foes(game, names, number)
        + hidden_goals(names, number)
        + secret_records(names, number)
        for faces, names, number in [("8,8,7", ("Ogre", "Abe"), 1), ("1,1,1", ("Wraith", "Zed"), 9)]
    ]

    async def explore(monkey):
        for name in commands(monkey.table):
            if not name.startswith(REVEALS + LEAVES):
                await monkey.command("ana", name)
        for turn in range(40):
            await monkey.act("ana", avoid=REVEALS + LEAVES)
            if turn % 8 == 0:
                await monkey.do("gm: /conflict next")
        await read_everything(monkey, "ana")

    seen = await compare(twin, game, "ana", setups, explore)
    assert "SEAL" in seen
    assert "Wraith" not in seen


@pytest.mark.parametrize("game", GAMES)
async def test_no_command_that_reads_gives_away_a_foes_secret_numbers(twin, game):
    """A blow that lands or misses does say something of them, so this player only looks."""
    setups = [f"{fight(game)}\n{foe(game, 'Ogre', number)} secret:stats" for number in (1, 9)]

    async def explore(monkey):
        await read_everything(monkey, "ana")
        await monkey.do("ana: /character show name:Ogre")
        await monkey.do("ana: suggest /set who:Ogre field:")
        await monkey.do("ana: [My turn]")
        panel = {message.id for message in monkey.table.screen.changed}
        for face in [face for shown, _, face in controls(monkey.table, "ana") if shown.id in panel]:
            if isinstance(ACTIONS[(await call_of(monkey.table, face)).action], View):
                await monkey.do("ana: [My turn]")
                await monkey.do(f"ana: [{label_of(face)}]")

    assert "numbers secret" in (await compare(twin, game, "ana", setups, explore)).lower()


async def test_a_gm_learns_nothing_of_fate_or_of_a_players_own_rolls(twin):
    rollers = [("bo", "me"), ("bo", "sealed"), ("gm", "sealed")]
    setups = [fight("freeform") + hidden_rolls(faces, *rollers) for faces in ("8,8,7", "1,1,1")]

    async def explore(monkey):
        await read_everything(monkey, "gm")
        await monkey.do("gm: /conflict remove who:ana")
        await read_everything(monkey, "gm")

    assert '"format": "undercup-campaign"' in await compare(twin, "freeform", "gm", setups, explore)


@pytest.mark.parametrize(
    ("step", "faces"), [("Push", ("7,2,1,1", "9,4,8,8")), ("Spend", ("7,2", "4,4"))]
)
async def test_a_player_learns_nothing_of_a_hidden_system_roll_or_its_step(twin, step, faces):
    setups = [
        f"""
        {fight("freeform")}
        bo: /track sheet text:luck 90
        dice: {thrown},{thrown[:3]}
        bo: /roll dice:coc 60 show:gm
        bo: [{step}]
        ana: /roll dice:coc 60 show:blind
        """
        for thrown in faces
    ]

    async def explore(monkey):
        for _turn in range(15):
            await monkey.act("ana", avoid=REVEALS + LEAVES)
        await monkey.do("ana: /character show name:bo")
        await read_everything(monkey, "ana")

    assert "rolls again for the GM" in await compare(twin, "freeform", "ana", setups, explore)


def tables_and_decks(shuffle, face, name):
    """A hidden roll lands on a row that rolls more dice, or on one that rolls none."""
    return f"""
        {fight("freeform")}
        gm: /table save name:Road entries:1 [[8d6]] wolves {{Road}}; 3 A pedlar
        dice: {shuffle}
        gm: /deck new name:Omens
        bo: /deck draw count:2
        bo: /deck hand
        bo: [Discard]
        dice: {face}
        bo: /table roll name:Road show:me
        gm: /table save name:{name} entries:{name} did it secret:true
    """


async def test_a_player_learns_nothing_of_an_order_a_hand_or_a_hidden_table(twin):
    setups = [
        tables_and_decks(shuffle, face, name)
        + f"dice: {face}\nana: /table roll name:Road show:blind\n"
        + f"gm: /table roll name:🔒 {name} show:me\n"
        for shuffle, face, name in [("1,1,1", 1, "Road"), ("30,9,44", 2, "Wraith")]
    ]

    async def explore(monkey):
        await monkey.do("ana: /table save name:Wraith entries:{Wraith} {Road} {Road}")
        for name in ("table roll", "table delete", "deck play", "deck shuffle", "deck end"):
            await monkey.command("ana", name, optional=1)
        await monkey.do("ana: /deck hand")
        await monkey.do("ana: [Look at the deck]")
        await read_everything(monkey, "ana")

    seen = await compare(twin, "freeform", "ana", setups, explore)
    assert "bo draws 2 cards" in seen
    assert "did it" not in seen


async def test_a_gm_learns_nothing_of_an_order_or_a_hand(twin):
    setups = [tables_and_decks(*secrets, "Plot") for secrets in [("1,1,1", 1), ("30,9,44", 2)]]

    async def explore(monkey):
        await monkey.do("gm: /deck hand")
        await monkey.do("gm: [Look at the deck]")
        await read_everything(monkey, "gm")

    assert '"kind": "deck"' in await compare(twin, "freeform", "gm", setups, explore)
