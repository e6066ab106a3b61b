import pytest

from tests.shown import markdown_of


@pytest.fixture
async def party(pit):
    await pit.play("""
        gm: /astro foe name:Imp kind:minion mortality:9 damage:3 count:2
        ana: /conflict join
        bo: /conflict join
        cy: /conflict join
    """)
    return pit


async def hp_after(table, steps):
    await table.play(steps)
    lines = [line for line in table.board().splitlines() if " HP " in line]
    return [int(line.split("HP ")[1].split("/")[0]) for line in lines]


async def test_damage_is_dealt_by_rank_on_one_card(party):
    hp = await hp_after(
        party,
        """
        gm: /astro defend say:Fire sweeps the pit.
        expect: 6, then 3
        dice: 18,12,7
        ana: [Defend]
        ana: [Defend]
        expect: [only ana] No character of yours has a roll to make
        restart
        bo: [Defend]
        cy: [Defend]
        expect: bo: the defense waits on you
        bo: [Let it stand]
        expect: cy: barely safe
        expect: negative aspect on cy
        expect: Fire sweeps the pit.
        """,
    )
    assert hp == [5, 8, 11]
    assert sum("Defense:" in markdown_of(message) for message in party.messages()) == 1


@pytest.mark.parametrize(
    ("damage", "dice", "hp"),
    [
        ("6, 4, 1", "18,18,17", [5, 5, 10]),
        ("3 6", "17,19,18", [8, 5, 8]),
        ("6, 3", "5,6,10", [11, 11, 11]),
    ],
    ids=["ties share the higher", "extra failures take the lowest", "nobody fails"],
)
async def test_the_gm_rolls_for_everyone(party, damage, dice, hp):
    steps = f"gm: /astro defend damage:{damage}\ndice: {dice}\ngm: [Resolve now]"
    assert await hp_after(party, steps) == hp


async def test_armor_counts_except_against_a_botch(party):
    hp = await hp_after(
        party,
        """
        ana: /astro sheet text:armor 2, threshold 5
        bo: /astro sheet text:armor 2, threshold 4
        gm: /astro defend who:ana, bo damage:6
        dice: 20,19
        ana: [Defend]
        expect: badly wounded
        expect: +1 skill point
        bo: [Defend]
        expect: HP 11 → 5 · a permanent wound truth
        expect: 6 − 2 armor · HP 11 → 7 · a wound truth
        """,
    )
    assert hp == [5, 7, 11]


async def test_straining_and_cover_prevent_wounds(party):
    hp = await hp_after(
        party,
        """
        gm: /astro defend
        dice: 18,12,2,3
        ana: [Defend]
        bo: [Defend]
        cy: [Defend]
        ana: [Strain]
        expect: [only ana] No character of yours
        bo: [Strain]
        expect: bo: barely safe
        cy: [Cover ana]
        expect: covered by cy
        """,
    )
    assert hp == [11, 11, 11]
    assert "Waiting" not in party.board()


async def test_a_perfect_under_goal_five_is_barely_safe_and_uses_no_action(party):
    await party.play("""
        gm: /astro defend who:ana
        dice: 1
        ana: [Other skill]
        ana: {instead: jump 4}
        expect: barely safe
        expect: typed 4, sheet 10
    """)
    assert "To act: ana, bo and cy" in party.board()


async def test_wounds_do_not_lapse_when_the_last_roller_leaves(party):
    steps = "gm: /astro defend who:ana, bo\ndice: 19\nana: [Defend]\nbo: /conflict remove who:bo"
    assert await hp_after(party, steps) == [5, 11]


async def test_bad_calls_are_refused(party):
    await party.play("""
        ana: /astro defend damage:3
        expect: [only ana] Only a GM can call for defense checks
        gm: /astro defend who:Champion
        expect: [only gm] rolls no defense
        gm: /astro defend damage:six
        expect: [only gm] not a whole number
        gm: /astro defend
        ana: [Resolve now]
        expect: [only ana] Only a GM
    """)


async def test_rest_heals_the_living_and_an_exit_returns_whole(party):
    await party.play("""
        gm: /astro damage target:ana amount:5
        gm: /astro damage target:bo amount:11
        bo: [Exit The Scene]
        gm: /astro rest hours:3
        expect: [only gm] Nobody rests
        gm: /conflict close
        gm: /astro rest hours:3
        expect: HP: ana 6 → 9.
        gm: /fate return
        bo: /character show
        expect: HP 11/11
    """)


async def test_a_gm_rolls_for_absent_players_one_by_one(party):
    steps = """
        gm: /astro defend
        dice: 19,18,17
        gm: /astro defend as:cy
        gm: [Defend]
        gm: [Defend]
    """
    assert await hp_after(party, steps) == [8, 8, 5]
