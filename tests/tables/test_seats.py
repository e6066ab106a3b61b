"""Own seat only: every command and every button, from every seat, forged and stale ids too."""

import json

import pytest

from bot.cards.actions import ACTIONS
from rules.state.ruleset import GAMES
from tests.tables.fights import fight
from tests.tables.monkey import GROUPS, Monkey, call_of, commands, controls
from tests.tables.stored import documents

KEEPS_THE_TABLE = ("campaign", "privacy", "conflict close", "Close", "scene", "character")
OUTSIDERS = [("cy", "#other"), ("gm", "Elsewhere#hall"), ("ana", "dm")]
"""Another campaign's GM, this GM on another server, and a player in a DM."""
GM_ONLY = [
    "/campaign gm user:bo",
    "/campaign rule name:fate-dm value:gm",
    "/campaign export",
    "/campaign archive",
    "/campaign delete",
    "/campaign bind",
    "/campaign create name:Mine game:freeform",
    "/conflict add who:ana",
    "/conflict remove who:ana",
    "/conflict remove who:Grendel",
    "/conflict away who:ana",
    "/conflict close",
    "/character rename who:ana name:Fool",
    "/character give who:ana user:bo",
    "/character delete who:ana",
    "/character use name:ana",
    "/goal edit goal:Bar difficulty:1",
    "/goal reveal goal:Bar",
    "/goal remove goal:Bar",
    "/scene next",
    "/scene act",
    "/call",
    "/set who:scene field:round value:9",
    "/fate return",
    "/undo",
]

pytestmark = pytest.mark.parametrize("game", GAMES)


@pytest.fixture
async def ours(table, game):
    """Gives this campaign's documents, with others in play around it."""
    await table.play(fight(game, "Grendel"))
    (campaign,) = {campaign for campaign, _ in await documents(table)}
    await table.play(f"""
        cy in #other: /campaign create name:Other game:{game}
        cy in #other: /conflict start
        gm in Elsewhere#hall: /conflict start game:{game}
        ana in dm: /roll dice:d6
    """)

    async def read():
        return {key: body for (of, key), body in (await documents(table)).items() if of == campaign}

    return read


class Forger:
    """Sends any id as if it were on a message, as only a modified client could."""

    def __init__(self, table):
        self.table = table

    async def press(self, who, place, id):
        person, where = self.table.world.seat(who, place)
        shown = next(m for m in self.table.screen.messages() if m.channel_id == where.id)
        data = {"custom_id": id, "component_type": 2}
        assert (await self.table.env.use_control(person, shown, data)).acknowledged
        return await self.table.play("wait 1 second")


async def gather_controls(table, game, steps=50):
    """One of each kind of control that the GM and ana meet, with who met it."""
    monkey, found = Monkey(table, game, "seats"), {}
    for step in range(steps):
        who = ("gm", "ana")[step % 2]
        await monkey.act(who, avoid=KEEPS_THE_TABLE)
        if step % 10 < 2 and table.board():
            await monkey.press(who, "My turn")
        for *_, face in controls(table, who):
            call = await call_of(table, face)
            found[call.action, bool(call.acting_as)] = call
    assert len(found) > 8
    return list(found.values())


async def test_no_command_reaches_in_from_outside(table, game, ours):
    before, monkey = await ours(), Monkey(table, game, "outside", ["ana", "Gren", "Bar", "3"])
    for who, place in OUTSIDERS:
        for name in commands(table):
            if not name.startswith(("privacy", "campaign", "conflict close")):
                assert "Grendel" not in await monkey.command(who, name, place, optional=0.3)
    name = f"name:{GAMES[game].title}"
    for command in ("export", "archive", "delete", "bind", "gm"):
        assert "Only a GM" in await table.play(f"cy in #free: /campaign {command} {name}")
    assert await ours() == before


async def test_another_player_can_act_neither_as_the_gm_nor_for_ana(table, game, ours):
    before, monkey = await ours(), Monkey(table, game, "player")
    other_games = {*GROUPS.values()} - {GROUPS[game]}
    for who in ("bo", "cy"):
        for command in GM_ONLY:
            shown = await table.play(f"{who}: {command}")
            assert "[table]" not in shown
            assert "GM" in shown or "not your character" in shown, command
    for name, command in commands(table).items():
        options = [option["name"] for option in command.get("options") or []]
        if command["description"].startswith("GM"):
            assert "[table]" not in await monkey.command("bo", name, optional=0)
        elif "as" in options and name.split()[0] not in other_games:
            for other in ("ana", "Grendel"):
                shown = await monkey.command("bo", name, optional=0, also=f" as:{other}")
                assert "[table]" not in shown, name
    assert await ours() == before


async def test_no_button_works_from_the_wrong_seat(table, game, ours):
    calls, forger = await gather_controls(table, game), Forger(table)
    before = await ours()
    mine = {
        body["id"] for body in before.values() if body.get("owner") == table.world.user("bo").id
    }
    prompts = [p for body in before.values() for p in body.get("prompts", ())]
    not_mine = [p["id"] for p in prompts if mine.isdisjoint(p["characters"])]
    hits = {(p["id"], n): hit for p in prompts for n, hit in enumerate(p.get("hits", ()))}
    for call in calls:
        for who, place in OUTSIDERS:
            shown = await forger.press(who, place, call.encode())
            assert "Grendel" not in shown or "Grendel" in call.args
        if call.action == "d20.reduce" and hits.get(call.args[:2], {}).get("target") in mine:
            continue  # A hit is for its target's player to halve or cancel.
        if call.acting_as not in ("", *mine) or any(id in call.args for id in not_mine):
            assert "[table]" not in await forger.press("bo", "#table", call.encode()), call
    assert await ours() == before


async def test_a_stale_button_never_fails_the_bot(table, game, ours):
    calls, forger = await gather_controls(table, game, 30), Forger(table)
    await table.play("gm: /campaign delete\ngm: [Delete]")
    for call in calls:
        await forger.press("gm", "#table", call.encode())
    await table.play(f"gm: /campaign create name:Anew game:{game}\ngm: /conflict start")
    for call in calls:
        await forger.press("ana", "#table", call.encode())
    assert await ours() == {}


async def test_a_forged_id_is_answered_and_gives_a_player_no_power(table, game, ours):
    before, forger = await ours(), Forger(table)
    junk = ["", "x", "1", "1[]", '1["undo"]', "1*gone", "1[1,2]", '1["panel",7]', "1" + "[" * 99]
    for id in junk:
        assert "no longer works" in await forger.press("bo", "#table", id or " ")
    for name, action in ACTIONS.items():
        wanted = [parameter.adapter for parameter in action.parameters.values()]
        for guesses in (["pc.1", 1, True], ["nothing", -(10**18), False]):
            args = [next((g for g in guesses if fits(kind, g)), None) for kind in wanted]
            await forger.press("bo", "#table", "1" + json.dumps([name, "pc.1", *args]))
    after = await ours()
    for key in ("character:pc.1", *(key for key in before if key.startswith("character:npc"))):
        assert after[key] == before[key]
    assert after["campaign"]["gm_users"] == before["campaign"]["gm_users"]
    assert table.board()


def fits(kind, value):
    try:
        kind.validate_python(value, strict=True)
    except ValueError:
        return False
    return True
