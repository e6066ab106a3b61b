"""Both games through the real bot: taps, forms, secrets and sizes."""

import pytest

SAVES = {"5e": "dex", "pf2": "ref"}

pytestmark = pytest.mark.parametrize("game", SAVES)


@pytest.fixture
async def play(table, game):
    await table.play(f"""
        gm: /conflict start game:{game}
        ana: /track sheet text:hp 24, ac 15, stealth +4, {SAVES[game]} save +2, axe +5 1d8+3 s
        bo: /track sheet text:hp 20, ac 12
        dice: 20, 10
        ana: [Join]
        bo: [Join]
        gm: /track add name:Ogre init:1 numbers:hp 30, ac 12, club +6 1d12 bludgeoning
        gm: [Begin]
    """)
    return table.play


async def test_from_my_turn_one_foe_is_one_tap_and_two_are_two(play):
    await play("""
        ana: [My turn]
        expect not: %
        dice: 12, 2
        ana: [Axe]
        expect: [table] ana hits Ogre
        gm: /track add name:Imp init:1 numbers:hp 3, ac 16 secret:none
        ana: [End turn]
        ana: [My turn]
        ana: [Axe]
        expect: [only ana] Imp · 50% to hit
        expect not: Ogre ·
        dice: 2
        ana: [Imp]
        expect: [table] ana misses Imp
        expect: 2 + 5 = 7 to hit · AC 16
    """)


async def test_a_single_open_foe_has_the_odds_on_the_button(play):
    await play("gm: [Unveil Ogre]\nana: [My turn]\nexpect: [Axe · 70%]")


async def test_the_board_says_how_a_secret_foe_is(table, play):
    for change, state in [("+0", "unhurt"), ("-1", "hurt"), ("-14", "bloodied"), ("-15", "down")]:
        await play(f"gm: /track hp who:Ogre change:{change}")
        assert f"Ogre · {state}" in table.board()
    assert "30" not in table.seen_by("ana")


async def test_undo_takes_back_a_whole_attack_and_posts_no_old_one(table, play):
    await play("ana: /track sheet text:zap +5 1d8 fire level 1, slots 1")
    await play("dice: 12,1\ngm: /track attack as:Ogre target:ana\nana: [End turn]")
    await play("gm: /conflict next\ngm: /undo\ngm: [Undo]")
    assert "Ogre hits" not in table.transcript.rpartition("> gm: [Undo]")[2]
    board = table.board()
    await play("dice: 12,8\nana: /track attack with:zap\nexpect: slot 1: 0/1 left")
    await play("gm: /undo\ngm: [Undo]\nana: /character show\nexpect: slot 1: 1/1")
    assert table.board() == board


async def test_a_save_fills_in_and_the_gm_rolls_for_the_slow(table, play, game):
    await play(f"""
        dice: 3,4, 8
        gm: /track save who:Ogre, ana, bo ability:{SAVES[game]} dc:12 damage:2d6 fire say:Whoosh
        expect: Ogre · Failure · 7 damage · hurt
    """)
    assert table.screen.pinged == {"ana", "bo"}
    await play("""
        cy: [Roll]
        expect: [only cy] That button is for
        ana: [Roll for all]
        expect: Only a GM
        restart
        dice: 10
        ana: [Roll]
        expect: ana · Success · 10 + 2 = 12 · 3 damage · 24 → 21/24 hp
        expect: Whoosh
        ana: [Roll]
        expect: [only ana] That button is for bo
        dice: 5
        gm: [Roll]
        expect: bo · Failure · 5, with no bonus on the sheet · 7 damage
        ana: [Halve · ana]
        expect: 1 damage · halved
    """)
    assert "Waiting" not in table.board()


async def test_a_save_outlasts_the_conflict(play, game):
    await play(f"""
        gm: /track save who:ana ability:{SAVES[game]} dc:12 damage:6
        gm: /conflict close
        dice: 5
        ana: [Roll]
        expect: 24 → 18/24 hp
    """)


async def test_a_player_proposes_an_effect_by_a_form(table, play):
    await play("""
        ana: [My turn]
        ana: [Effect]
        ana: {who: Ogre, name: Prone, rounds: 2}
        expect: Prone for Ogre?
        bo: [Apply]
        expect: [only bo] That button is for a GM
        gm: [Apply]
    """)
    assert "Prone (2)" in table.board()


async def test_calls_and_the_panel_roll_from_the_sheet(play, game):
    await play(f"""
        gm: /call roll:{SAVES[game]} save against:12
        dice: 10
        ana: [Roll]
        expect: ana: Success · 10 + 2 = 12
        bo: [Roll]
        expect: [only bo] bo's sheet has no
        gm: /call who:ana roll:Stealth adv
        dice: 3,9
        ana: [Roll]
        expect: + 4 = 13
        ana: [My turn]
        dice: 7
        ana: [Stealth]
        expect: 7 + 4 = 11
    """)


async def test_a_sheet_of_300_entries_is_shown_and_edited_in_sections(table, play):
    names = [f"{a}{b} strike" for a in "bcfghjklmn" for b in "aeiouybcdfghjklmnpqrstvwxz"]
    entries = [f"{name} +5 1d8+3 slashing plus 1d6 fire" for name in names]
    entries += [f"{name[:2]} lore +3" for name in names[:35]]
    for at in range(0, len(entries), 80):
        await play(f"ana: /track sheet text:{', '.join(entries[at : at + 80])}")
    await play("ana: /track sheet text:one more 1\nexpect: holds up to 300")
    assert len(await play("ana: /character show")) < 700
    shown = await play("ana: [Actions]")
    assert "ba strike" in shown
    assert shown.count("slashing") < 15
    await play("""
        ana: [Actions 2]
        ana: [Edit]
        ana: {text: kick +1 1 bludgeoning}
        ana: [Edit sheet]
        ana: {}
        ana: /track attack with:kick
        expect: [table]
        ana: /track attack with:nz strike
        expect: [table]
        ana: /track attack with:bl strike
        expect: [only ana] There is no action
        ana: [My turn]
        ana: [Aim]
    """)


async def test_the_largest_save_fits(table, play, game):
    await play("gm: /track add name:Rat count:57 init:0 numbers:hp 999 secret:none")
    names = ", ".join(f"Rat {n}" for n in range(1, 58))
    await play(f"gm: /track save who:{names}, ana ability:{SAVES[game]} dc:9 damage:99d6 fire")
    await play("gm: [Roll]\nexpect: ana ·")


@pytest.mark.parametrize("command", ["attack", "use name:x", "rest kind:long"])
async def test_the_plain_tracker_says_where_these_belong(table, game, command):
    await table.play(f"gm: /conflict start game:freeform\nana: /track {command}\nexpect: {game}")


@pytest.mark.parametrize(
    ("faces", "typed", "shown"),
    [
        ("7", "Stealth", "11"),
        ("3,9", "stealth adv", "13"),
        ("3,9", "stealth dis +2 behind the door", "behind the door"),
        ("7", "{save} save vs 9", "success"),
        ("7,2", "stealth+1d4", "13"),
        ("7", "axe", "12"),
        ("7", "d8+stealth", "11"),
        ("7,8", "2#stealth", "12"),
    ],
)
async def test_roll_uses_the_sheet(table, play, game, faces, typed, shown):
    await play(f"dice: {faces}\nana: /roll dice:{typed.format(save=SAVES[game])}")
    await play(f"expect: [table] {shown}")
    assert not table.dice


async def test_roll_applies_conditions_and_keeps_a_foes_numbers_secret(table, play, game):
    await play("""
        ana: /effect add who:ana name:Frightened
        dice: 7,7
        ana: /roll dice:stealth
        expect: Frightened
        gm: /roll dice:club as:Ogre
        expect: [only gm] Ogre's numbers are secret
    """)
    assert "stealth" in await table.suggestions("ana: /roll dice:ste")


async def test_a_goal_weakens_ac_and_spends_a_counter(play):
    await play("""
        gm: /track sheet as:Ogre text:ward 2/2 long
        gm: /goal add name:Ward difficulty:2 weakens:Ogre by:3 pool:ward change:-1
        ana: /goal attempt goal:Ward skill:stealth
        gm: [Achieved]
        dice: 4, 1
        ana: /track attack
        expect: ana hits Ogre
        gm: /character show name:Ogre
        expect: ward 1/2
    """)


async def test_a_gm_adds_a_secret_foe_and_calls_for_a_save_by_forms(play, game):
    await play(f"""
        gm: [GM]
        gm: [Add foe]
        gm: {{name: Imp, hp: 9, numbers: {SAVES[game]} save +1}}
        expect: Numbers secret
        gm: [Call for a save]
        dice: 11
        gm: {{who: Imp, ability: {SAVES[game]}, dc: 12, damage: 8 fire}}
        expect: Imp · Success · 4 damage · hurt
    """)


async def test_the_last_foe_is_not_attacked_unwarned_while_a_goal_is_open(play):
    await play("""
        gm: /goal add name:Bar the gate difficulty:2
        ana: [Axe]
        expect: [only ana] could end the conflict
        ana: [Ogre]
        expect: [table] Axe
    """)


async def test_setting_hit_points_shows_the_dying_that_starts_or_ends(play):
    assert "0/24 hp · dying" in await play("gm: /track hp who:ana change:=0")
    assert "5/24 hp · dying" not in await play("gm: /track hp who:ana change:=5")


async def test_only_the_fallen_are_given_a_dying_value(play, game):
    name = {"5e": "death failures", "pf2": "dying"}[game]
    await play(f"""
        gm: /effect add who:ana name:{name} 2
        expect: [only gm] cannot be dying
        gm: /track hp who:ana change:=0
        gm: /effect add who:ana name:{name} 2
        expect: [table] ana has {name} 2
    """)


async def test_a_typed_roll_for_life_is_sent_to_its_button(play):
    await play("""
        gm: /track hp who:ana change:=0
        ana: /roll dice:Death save
        expect: on your turn, so that it is counted
    """)


async def test_a_save_is_not_called_a_check(play, game):
    await play(f"ana: /roll dice:{SAVES[game]} save\nexpect: {game} +2\nexpect not: check")


async def test_a_blow_is_logged_once(play):
    await play("dice: 12, 2\nana: [Axe]")
    assert (await play("gm: /log")).count("ana hits Ogre") == 1


UNDO_TWICE = "gm: /undo\ngm: [Undo]\ngm: /undo\ngm: [Undo]"


async def test_a_cancelled_hit_comes_back_on_its_card_when_undone_a_turn_later(play):
    await play(f"""
        dice: 15, 2
        ana: /track attack target:bo
        bo: [Cancel]
        ana: [End turn]
        {UNDO_TWICE}
        expect: 20 → 15/20 hp
        expect: [Halve] [Cancel]
    """)


async def test_a_passed_save_is_asked_again_when_undone_a_turn_later(play, game):
    await play(f"""
        ana: /track attack with:{SAVES[game]} dc 5 prone target:bo
        dice: 19
        bo: [Roll]
        ana: [End turn]
        {UNDO_TWICE}
        expect: [Roll]
    """)


async def test_a_turn_that_is_given_back_offers_its_rider_again(play):
    await play(f"""
        ana: /track sheet text:sneak attack 2d6
        dice: 15, 2
        ana: /track attack target:Ogre
        ana: [End turn]
        bo: [End turn]
        gm: [End turn]
        {UNDO_TWICE}
        gm: /undo
        gm: [Undo]
        expect: [sneak attack]
    """)
