"""The roster, secret foes and allies."""

import pytest

from bot.practice.table import PracticeTable


@pytest.fixture
async def prep(table):
    await table.play("gm: /campaign create name:Wilds game:freeform")
    return table


async def test_a_foe_is_prepared_privately_and_brought_in_as_copies(prep):
    await prep.play("""
        gm: /track add name:Wolf hp:5
        gm: /track add name:wolf hp:11 init:12
        expect: [only gm] On the roster: wolf
        gm: /conflict start
        ana: /character list
    """)
    assert "wolf" not in prep.seen_by("ana").lower()
    assert await prep.suggestions("ana: /conflict add who:w") == []
    assert await prep.suggestions("gm: /conflict add who:w") == ["wolf"]
    await prep.play("""
        gm: /conflict add who:wolf count:2
        expect: [table] Enter wolf 1 and wolf 2
        gm: /track hp who:wolf 1 change:-4
        gm: /conflict add who:wolf count:2
        expect: Enter wolf 3 and wolf 4
    """)
    assert prep.board().count("11/11 hp") == 3
    await prep.play("""
        gm: /conflict close
        gm: /conflict start
        gm: /conflict add who:wolf
    """)
    assert "12 wolf ▰▰▰▰▰ 11/11 hp" in prep.board()


async def test_several_kinds_come_in_at_once_but_never_with_the_unseen(prep):
    await prep.play("""
        gm: /track add name:Wolf count:3
        expect: [only gm] Give the count to /conflict add
        gm: /track add name:Grix, the Pale
        gm: /track add name:Bat
        gm: /track add name:Lich secret:all
        gm: /conflict start
        gm: /conflict add who:Wolf, Lich
        expect: [only gm] by themselves
        expect not: [table] Wolf
        gm: /conflict add who:grix, the pale
        gm: /conflict add who:wolf, bat count:2
    """)
    assert all(name in prep.board() for name in ("Grix, the Pale", "Wolf 2", "Bat 2"))


async def test_a_whole_ambush_is_unveiled_with_one_press(prep):
    await prep.play("""
        gm: /conflict start
        gm: /track add name:Bat count:12 hp:3 secret:all
        gm: /conflict remove who:Bat 12
        restart
        gm: [Unveil all]
    """)
    assert prep.board().count("3/3 hp") == 11


async def test_an_ally_fights_on_the_partys_side(prep):
    await prep.play("""
        gm: /track add name:Hound hp:5
        gm: /conflict start
        gm: /conflict add who:Hound ally:true
        expect: Enter Hound, on the party's side
        gm: /track add name:Rat hp:1
        gm: /track hp who:Rat change:-1
        expect: No foe is left fighting
    """)
    assert "Hound ▰▰▰▰▰ 5/5 hp\nally" in prep.board()


async def test_a_gm_unveils_the_foe_and_then_its_numbers(prep):
    await prep.play("""
        gm: /track add name:Lich hp:135 init:17 secret:all
        gm: /conflict start
        gm: /conflict add who:Lich
        expect: [only gm] Lurking unseen: Lich
        gm: /track hp who:Lich change:-10
        expect: [only gm] 135 → 125/135 hp
    """)
    assert "Lich" not in prep.seen_by("ana")
    await prep.play("restart\ngm: [Show Lich]\nexpect: [table] Enter Lich")
    assert "\nLich · numbers secret" in prep.board()
    assert "135" not in prep.seen_by("ana")
    await prep.play("gm: /conflict show\ngm: [Unveil]\nexpect: [table] Unveiled: Lich")
    assert "17 Lich ▰▰▰▰▱ 125/135 hp" in prep.board()


async def test_an_unseen_foe_leaves_unseen(prep):
    await prep.play("""
        gm: /conflict start
        gm: /track add name:Lich count:2 secret:all
        ana: /track add name:Ash hp:9
        gm: /track hp who:Ash change:-3 as:Lich 1
        expect: [only gm] cannot act in the open
        gm: /conflict remove who:Lich 1
        gm: /conflict close
        gm: /conflict start
        gm: /conflict show
        expect not: Lich
    """)
    assert "Lich" not in prep.seen_by("ana")


EVENING = """
    gm: /conflict start game:freeform
    ana: /track add name:Ash init:20 hp:9
    dice: {faces}
    gm: /track add name:Boss secret:stats {boss}
    {lurker}
    gm: /track add name:Shade init:1 hp:4
    gm: /goal add name:Escape difficulty:2
    gm: /conflict next
    ana: /track hp who:Boss, Shade change:-5
    gm: [Apply]
    gm: /track hp who:Boss change:+20
    gm: /track hp who:Boss change:={hp}
    gm: /set who:Boss field:hp value:-1
    ana: /conflict next
    dice: {bite}
    gm: /track hp who:Ash change:-maul
    ana: /track hp who:Boss change:3
    ana: /track hp who:Lich change:-3
    ana: /effect add who:Lich name:Seen
    ana: suggest /track hp who:
    ana: suggest /set who:Boss field:
    ana: suggest /effect remove who:Lich name:
    ana: /character show name:Boss
    ana: /conflict show
    ana: [My turn]
    ana: /waiting
    ana: [Nudge]
    ana: /log
    ana: /luck
    gm: /conflict remove who:Boss
"""


async def test_players_see_the_same_whatever_the_secrets_are():
    evenings = [
        {"faces": "9", "bite": "4", "boss": "hp:90 numbers:maul d8", "hp": 50, "lurker": ""},
        {
            "faces": "8,8,3",
            "bite": "1",
            "boss": "hp:2d8+40 init:d6+2 numbers:ac 19, bite d20+9, maul d4+3",
            "hp": 77,
            "lurker": "gm: /track add name:Lich secret:all\ngm: /track add name:Shade secret:all",
        },
    ]
    seen = []
    for evening in evenings:
        async with PracticeTable.open() as table:
            await table.play(EVENING.format(**evening))
            seen.append(table.seen_by("ana"))
    assert "damage to Boss and Shade" in seen[0]
    assert seen[0] == seen[1]
