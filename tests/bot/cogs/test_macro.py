import pytest

from rules.moves import macros


async def test_a_macro_follows_its_player_and_works_inside_a_roll(table):
    await table.play("""
        ana: /macro save name:Axe dice:d12+3 chop
        expect: [only ana] Saved axe as d12+3 chop
        restart
        dice: 5,5,1,2
        ana in dm: /roll AXE
        expect: rolls 8 · chop
        ana in Elsewhere#hall: /roll axe*2
        expect: rolls 16
        expect: axe = d12+3 chop
        ana: /roll 2 axe
        expect: rolls 4, 5
        bo: /roll axe
        expect: [only bo] “axe” is not dice
    """)


async def test_list_replace_and_delete(table):
    await table.play("""
        ana: /macro list
        expect: no macros yet
        ana: /macro save name:axe dice:d12
        ana: /macro save name:axe dice:d12+100
        expect: It was d12.
        ana: /macro list
        expect: [only ana] axe · d12+100
        dice: 1
        ana: [axe]
        expect: [table] rolls 101
        ana: /macro delete name:axx
        expect: Did you mean axe?
        ana: /macro delete name:AXE
        expect: Deleted axe, which was d12+100
        dice: 2
        ana: [Again]
        expect: again: 102
        ana: /roll axe
        expect: Nothing was rolled
    """)
    assert "axe" not in await table.play("bo: /log")


@pytest.mark.parametrize(
    ("name", "hint"),
    [("d20", "fireball"), ("adv", "fireball"), ("Fire Bolt", "fire_bolt"), ("x" * 33, "fireball")],
)
async def test_a_name_must_not_read_as_anything_else(table, name, hint):
    assert f"such as {hint}." in await table.play(f"ana: /macro save name:{name} dice:d6")


async def test_a_toss_up_is_settled_before_it_is_saved(table):
    await table.play("""
        ana: /macro save name:maul dice:2d6r2
        expect: Which did you mean?
        ana: [2d6ro<=2]
        expect: Saved maul as 2d6ro<=2
    """)


async def test_a_macro_keeps_the_reading_that_it_was_saved_with(table):
    await table.play("""
        gm: /conflict start game:freeform
        gm: /campaign rule name:notation value:roll20
        ana: /macro save name:pool dice:5d10>7
        ana in dm: /roll pool
        expect: 5d10t7
    """)


async def test_macros_follow_numbers_but_cannot_loop(table):
    await table.play("""
        gm: /conflict start game:freeform
        ana: /track sheet text:str 2
        ana: /macro save name:prof dice:3
        ana: /macro save name:hit dice:d20+str+prof
        ana: /macro save name:prof dice:prof+1
        expect: Saved prof as 3 + 1
        ana: /roll hit
        expect: “hit” cannot be used here
        ana: /macro save name:prof dice:4
        ana: /set who:ana field:str value:5
        dice: 10,10
        ana: /roll hit
        expect: rolls 19
        ana: /macro save name:hit dice:hit+1
        ana: /roll hit
        expect: rolls 20
    """)


async def test_there_is_a_limit_but_a_full_list_can_still_change(table, monkeypatch):
    monkeypatch.setattr(macros, "MAX_MACROS", 1)
    await table.play("""
        ana: /macro save name:axe dice:d12
        ana: /macro save name:bow dice:d8
        expect: which is the most
        ana: /macro save name:axe dice:d10
        expect: Saved axe
    """)
