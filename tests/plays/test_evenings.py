"""The plays under `evenings/` prove that an evening needs one command. This keeps them to it."""

from pathlib import Path

import pytest

from bot.practice.steps import Act, read_play

GAMES = ("astro-inferno", "contingency", "flagstone", "anima-prime", "freeform")
GM_TAPS = {"Add foe", "Add goal", "Damage", "Effect", "Undo", "House rules", "Close conflict"}


@pytest.mark.parametrize("game", GAMES)
def test_an_evening_types_one_command_and_taps_the_rest(game):
    play = (Path(__file__).parent / "evenings" / f"{game}.play").read_text("utf-8")
    acts = [line.step for line in read_play(play) if isinstance(line.step, Act)]
    typed = [(act.who, act.text) for act in acts if act.verb not in ("press", "submit")]
    assert typed == [("gm", "conflict start")]
    assert {act.text for act in acts if act.who == "gm"} >= GM_TAPS
    players = {act.text for act in acts if act.who != "gm"}
    assert "Name your character" in players
    assert players & {"Death", "Retirement"}
