"""A fight by buttons alone meets no dead or stale one, and secrets stay off public replies."""

import re

import pytest

from tests.plays.test_usual_turns import SET_UPS
from tests.shown import has_controls
from tests.tables.buttons import Buttons
from tests.tables.fights import fight, foe

ROUNDS = {
    "Astro Inferno": "ana: [My turn]\ndice: 9\nana: [Spear]\ngm: [Apply]\ngm: [Next verse]",
    "Contingency": """ana: [My turn]\nana: [Grace]\ndice: 4,1,1\nana: [Roll]
        gm: [Harm]\ndice: 1,1,1,1\nana: [Endurance]\ngm: [Next round]""",
    "Flagstone": "ana: [My turn]\nana: [Attack Wolf]\nana: [End turn]",
    "Anima Prime": """ana: [Maneuver]\nana: [Blades]\ndice: 3,3,3,6,1\nana: [1 die]
        ana: [End turn]\ngm: [My turn]\ngm: [Catch breath]\ngm: [ana]""",
    "Any other": """ana: [sword]\nana: [slash]\nana: [Wolf]\ngm: [Apply]
        ana: [End turn]""",
}


def three_rounds(table, game):
    for _ in range(3):
        yield from ROUNDS[game].splitlines()
        while re.search("▶.*Wolf", table.board()):
            yield "gm: [End turn]"


@pytest.mark.parametrize("game", SET_UPS)
async def test_three_rounds_by_buttons_alone(table, game):
    await table.play(SET_UPS[game])
    buttons = Buttons(table)
    for step in three_rounds(table, game):
        earlier = {message.id for message in table.messages()}
        shown = await table.play(step)
        # A refusal is a new private message with nothing to press.
        new = [message for message in table.messages() if message.id not in earlier]
        assert all(has_controls(message) for message in new if message.is_ephemeral), shown
        assert shown or step.startswith("dice")
        assert not await buttons.stale(), step
    assert table.board().splitlines()[0].endswith(" 4")


@pytest.mark.parametrize(
    ("game", "typed"),
    [
        ("anima-prime", "/anima maneuver as:Lich skill:7 dice:2 bonus:5"),
        ("flagstone", "/flagstone act as:Lich target:ana bonus:37"),
        ("astro-inferno", "/astro damage target:Lich amount:2"),
        ("freeform", "/track hp who:Lich change:-1"),
    ],
)
async def test_a_secret_foes_options_are_never_on_a_public_reply(table, game, typed):
    await table.play(f"{fight(game)}\n{foe(game, 'Lich', 9)} secret:stats")
    if game == "flagstone":
        await table.play("ana: /flagstone consult when:me")
    for _ in range(2):
        earlier = {message.id for message in table.messages()}
        await table.play(f"gm: {typed}")
        first, *_ = (message for message in table.messages() if message.id not in earlier)
        assert first.is_ephemeral
    assert "[table]" in table.transcript.split(typed)[1]
