"""A private card can sit idle while the numbers behind its odds change."""

import pytest

CHANGED = "The odds have changed"


@pytest.mark.parametrize(
    ("presses", "change"),
    [
        (["Attack Bandit"], "who:Bandit field:avoidance value:3"),
        (["Attack Bandit"], "who:ana field:winded value:E"),
        (["Aim at Bandit", "Roll"], "who:Bandit field:avoidance value:3"),
        (["Aim at Bandit", "Cleave", "Head"], "who:ana field:loadout value:C"),
        (["Check", "Difficulty C + 1"], "who:ana field:loadout value:C"),
        (["Rope"], "who:ana field:loadout value:C"),
    ],
)
async def test_a_button_rolls_only_at_the_odds_that_it_shows(fight, presses, change):
    *choices, roll = (f"ana: [{label}]" for label in ("My turn", *presses))
    await fight.play("\n".join(["gm: /goal add name:Rope difficulty:12", *choices]))
    await fight.play(f"gm: /set {change}\ndice: 1")
    before = fight.board()
    assert CHANGED in await fight.play(roll)
    assert fight.dice
    assert fight.board() == before
    assert CHANGED not in await fight.play("\n".join([*choices, roll]))
    assert not fight.dice


async def test_a_button_does_not_tell_that_a_secret_foes_numbers_have_changed(fight):
    await fight.play("""
        gm: /flagstone foe name:Shade secret:stats
        ana: [My turn]
        gm: /set who:Shade field:avoidance value:3
        ana: [Attack Shade]
        expect: ana → Shade
    """)
