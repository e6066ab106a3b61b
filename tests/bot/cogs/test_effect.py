"""/effect"""

import pytest


@pytest.fixture
async def fight(table):
    """It is ana's turn; then come Orc and bo."""
    await table.play("""
        gm: /conflict start game:freeform
        ana: /track init dice:15
        gm: /track add name:Orc init:10
        bo: /track init dice:5
        gm: [Begin]
    """)
    return table


async def turns_until_it_ends(table):
    for turns in range(1, 12):
        if "Dazed ends" in await table.play("gm: /conflict next"):
            return turns
    return None


@pytest.mark.parametrize(
    ("options", "turns"),
    [
        ("who:Orc rounds:1", 2),
        ("who:Orc rounds:2", 5),
        ("who:Orc ends:start", 1),
        ("who:Orc ends:end", 2),
        ("who:Orc turn:bo", 3),
        ("who:Orc turn:bo ends:start rounds:2", 5),
        ("who:Orc turn:ana ends:start", 3),
        ("who:Orc turn:ana", 4),
        ("who:ana rounds:1", 4),
        ("who:Orc", None),
    ],
)
async def test_an_effect_ends_on_the_named_turn(fight, options, turns):
    await fight.play(f"gm: /effect add name:Dazed {options}")
    assert "Dazed" in fight.board()
    assert await turns_until_it_ends(fight) == turns
    assert ("Dazed" in fight.board()) == (turns is None)


@pytest.mark.parametrize("gone", ["remove", "away"])
async def test_it_runs_down_with_the_round_if_that_turn_never_comes(fight, gone):
    await fight.play(f"""
        gm: /effect add who:ana name:Dazed turn:Orc rounds:2
        gm: /conflict {gone} who:Orc
    """)
    assert await turns_until_it_ends(fight) == 4


async def test_several_can_be_given_one_effect(fight):
    await fight.play("""
        gm: /effect add who:ana, BO name:Blessed rounds:10
        expect: ana and bo have Blessed for 10 rounds
        bo: /effect remove who:bo name:bless
        expect: Blessed ends for bo
        bo: /effect add who:bo, ana name:Cursed
        expect: [only bo] not your character
    """)
    assert fight.board().count("Blessed (10)") == 1
    assert "Cursed" not in fight.board()
    assert await fight.suggestions("ana: /effect remove who:ana name:") == ["Blessed"]


async def test_only_untimed_effects_outlast_the_conflict(fight):
    await fight.play("""
        ana: /effect add who:ana name:Hasted rounds:5
        ana: /effect add who:ana name:Cursed
        gm: /conflict close
        ana: /character show
        expect: Cursed
        expect not: Hasted
    """)


async def test_without_turns_an_effect_counts_rounds(table):
    await table.play("""
        gm: /conflict start game:astro-inferno
        ana: [Join]
        ana: /effect add who:ana name:Dazed ends:start
        expect: [only ana] has no turns
        ana: /effect add who:ana name:Dazed rounds:2
    """)
    assert await turns_until_it_ends(table) == 2
