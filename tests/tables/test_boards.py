"""A board and the open cards keep parts from one move to the next, which must never show."""

from copy import deepcopy
from dataclasses import replace

import pytest

from bot import art
from bot.cards import board, panels
from bot.cards.following import open_cards
from bot.cards.outgoing import Outgoing, Route
from bot.cards.rich import APPLICATION, Application
from bot.delivery import payloads
from bot.games.freeform import cards as tracker
from bot.store.waiting import busy_tables
from rules.state.ruleset import GAMES
from tests.tables.fights import fight, foe
from tests.tables.monkey import Monkey

KNOWN = dict.fromkeys(art.names(), 10**18), {"log": 1, "conflict start": 2}
AVOIDED = ("campaign", "privacy", "conflict close", "Close", "scene")
SITUATIONS = {
    "astro-inferno": "dice: 2\nana: /astro check goal:18",
    "contingency": "ana: /contingency assist who:bo",
    "flagstone": "gm: /flagstone initiative\nana: /flagstone initiative attribute:Health\n"
    "bo: /flagstone initiative attribute:Stamina",
}
"""What changes someone's row, though they are as they were."""


def for_the_table(state):
    return payloads.board_payload(state, state.conflict)


def for_a_gm(state):
    card = board.full_board(state, state.conflict, secrets=True)
    return payloads.payloads(Outgoing(Route.ACTOR, 1, 1, [card], language=state.language))


def from_scratch(draw, state):
    """Nothing has been kept for new documents, or for a new application's languages."""
    documents = {name: getattr(state, name) for name in ("campaign", "characters", "scenes")}
    application = Application()
    application.know(APPLICATION.emojis, APPLICATION.commands)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(payloads, "APPLICATION", application)
        for module, name in (board, "_title"), (panels, "_next_button"), (tracker, "_board_menu"):
            patch.setattr(module, name, getattr(module, name).__wrapped__)
        return draw(replace(state, **deepcopy(documents)))


@pytest.fixture(autouse=True)
def forget_the_application():
    yield
    APPLICATION.know({}, {})


@pytest.mark.parametrize("game", GAMES)
async def test_a_board_with_its_kept_parts_is_one_drawn_from_scratch(table, game):
    monkey, boards = Monkey(table, game, "kept"), set()
    turning_points = {
        1: SITUATIONS.get(game, "gm: /conflict next"),
        20: "gm: /campaign rule name:language value:de",
        40: "gm: /clock add name:Alarm segments:4",
        70: "gm: /campaign rule name:language value:en",
        100: foe(game, "Rat") + " count:20",
    }
    await table.play(fight(game))
    for step in range(120):
        if not table.board():
            await table.play("gm: /conflict start")
        if step % 15 == 0:
            APPLICATION.know(*(KNOWN if step % 2 else ({}, {})))
        if step in turning_points:
            await table.play(turning_points[step])
        elif step:
            await monkey.act(monkey.random.choice(["gm", "gm", "ana", "bo"]), avoid=AVOIDED)
        for state in await table.bot.store.read(busy_tables, table.world.home.id):
            if state.conflict:
                assert state.language == ("de" if 20 <= step < 70 else "en")
                # A GM's view comes in between, with numbers that the table must not be shown.
                for draw in (for_a_gm, for_the_table) if step % 3 == 0 else (for_the_table,):
                    assert draw(state) == from_scratch(draw, state)
                assert open_cards(state) == from_scratch(open_cards, state)
                boards.add(str(for_the_table(state)))
    assert len(boards) > 12, "too few moves changed the board to prove much"
