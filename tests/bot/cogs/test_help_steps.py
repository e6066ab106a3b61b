"""Every button and every command that /help offers is tried, and none may be refused."""

import re

import pytest

from bot.dispatch import dispatcher
from rules.state.ruleset import GAMES
from tests.tables.fights import FOES, fight

OPTIONS = {
    "/character create": "name:Newcomer",
    "/goal add": "name:Flee difficulty:2",
    "/astro attack": "goal:10 damage:1",
    "/anima maneuver": "skill:4 dice:1",
    "/contingency assist": "who:bo",
    "/contingency roll": "dice:1",
    "/track hp": "who:Imp change:-1",
    "/track attack": "with:+5 1d4 target:Imp",
}
DOWN = {
    "astro-inferno": "gm: /astro damage target:ana amount:50",
    "contingency": "gm: /set who:ana field:endurance value:0",
    "flagstone": "gm: /set who:ana field:health value:0",
    "anima-prime": "gm: /set who:ana field:wounds value:3",
    "freeform": "ana: /track sheet text:hp 9\ngm: /track hp who:ana change:=0",
    "5e": "gm: /track hp who:ana change:=0",
    "pf2": "gm: /track hp who:ana change:=0",
}
SITUATIONS = {
    "new campaign": ("gm", "gm: /campaign create name:Ours game:{game}"),
    "lone GM": ("gm", "gm: /conflict start game:{game}"),
    "GM": ("gm", "{fight}"),
    "newcomer": ("cy", "{fight}"),
    "seated": ("ana", "{fight}"),
    "down": ("ana", "{fight}\n{down}"),
    "left while down": ("ana", "{fight}\n{down}\nana: /conflict remove who:ana"),
    "exited": ("ana", "{fight}\ngm: /fate exit as:ana"),
    "retired": ("ana", "{fight}\ngm: /fate blaze as:ana\nana: [Last action]\nana: {{action: Go}}"),
}


@pytest.fixture
def refusals(monkeypatch):
    found, card_for = [], dispatcher.refusal_card
    monkeypatch.setattr(dispatcher, "refusal_card", lambda e: found.append(str(e)) or card_for(e))
    return found


@pytest.mark.parametrize("situation", SITUATIONS)
@pytest.mark.parametrize("game", GAMES)
async def test_every_step_works(table, refusals, game, situation):
    who, setup = SITUATIONS[situation]
    await table.play(setup.format(game=game, fight=fight(game), down=DOWN[game]))
    shown = await table.play(f"{who}: /help")
    assert len(shown.splitlines()) <= 9
    for label in re.findall(r"\[([^]]+)\]", shown.replace(f"[only {who}]", "")):
        if "[table]" in await table.play(f"{who}: /help\n{who}: [{label}]") and "d20" not in label:
            await table.play("gm: /undo\ngm: [Undo]")
        assert not refusals, label
    await table.play(f"{who}: /help")
    steps = re.findall(r"^\[only \w+\] \d\. (.*)", await table.play(f"{who}: [Commands]"), re.M)
    assert steps
    for step in steps:
        found = re.search(r"/(call|waiting|odds|roll|\w+ \w+)((?: \w+:\S+)*)", step)
        command = f"/{found[1]}" if found else ""
        if not command:
            await table.play(f"{who}: [My turn]")
        elif command.endswith(" foe") or command == "/track add":
            await table.play(f"gm: {FOES[game].format(name='Imp', number=9)}")
        else:
            out = await table.play(f"{who}: {found[0]} {OPTIONS.get(command, '')}")
            assert "(form)" in out or "required" not in out
        if "then Join" in step:
            await table.play(f"{who}: [Join]")
        if command.startswith("/fate"):
            await table.play("gm: /undo\ngm: [Undo]")
        assert not refusals, step
