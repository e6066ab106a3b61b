import re


def order(table):
    return re.findall(r"^(?:[▶✓] )?(\d+ \w+)", table.board(), re.M)


async def test_the_bonus_and_the_temporary_breath_last_for_the_first_turn_only(fight):
    await fight.play("""
        dice: 19,6, 15,4
        gm: /flagstone initiative advantage:party
        ana: [Mana]
        expect: 15 + 4 + 10 timing = 29 · 2 temporary Breath
        expect: ana's turn
    """)
    assert order(fight) == ["29 ana", "25 Bandit"]
    assert "Breath 99/99 +2 · opens with Mana" in fight.board()
    await fight.play("ana: [End turn]")
    assert "+2" not in fight.board()
    await fight.play("gm: [End turn]\nexpect: Bandit's turn")
    assert order(fight) == ["25 Bandit", "19 ana"]


async def test_the_attribute_picks_the_die_and_the_higher_range_wins_a_tie(fight):
    await fight.play("""
        ana: /flagstone sheet text:fade ESE
        dice: 14,6, 1,19
        gm: /flagstone initiative
        ana: [Fade]
    """)
    assert order(fight) == ["20 ana", "20 Bandit"]


async def test_an_art_goes_off_after_its_casting_time(fight):
    await fight.play("""
        dice: 10,2, 10,3
        gm: /flagstone initiative
        ana: /flagstone initiative attribute:Mana bonus:1 casting:4
        expect: 10 + 3 + 1 bonus − 4 casting = 10
        expect: Bandit's turn
    """)


async def test_each_picks_once_and_the_gm_can_roll_the_rest(fight):
    await fight.play("""
        bo: /conflict join
        ana: /flagstone initiative advantage:party
        expect: [only ana] Only a GM
        gm: /flagstone initiative
        ana: [Health]
        ana: [Mana]
        expect: [only ana] already rolled
        ana: [Roll the rest]
        expect: [only ana] Only a GM
        gm: [Roll the rest]
        expect: 's turn
    """)
    assert len(order(fight)) == 3


async def test_latecomers_roll_and_share_their_sides_advantage(fight):
    await fight.play("""
        dice: 5,1, 1,1, 10,2, 7,1
        gm: /flagstone initiative advantage:foes
        ana: [Health]
        gm: /flagstone foe name:Archer
        bo: /conflict join
        bo: [Stamina]
    """)
    assert order(fight) == ["22 Archer", "16 Bandit", "8 bo", "2 ana"]
    assert "▶ 16 Bandit" in fight.board()


async def test_the_fixed_cap_holds_for_the_surprise_round_only(fight):
    await fight.play("""
        gm: /campaign rule name:surprise-cap value:fixed
        gm: /campaign rule name:surprise-actions value:1
        dice: 1,1, 10,1
        gm: /flagstone initiative advantage:party
        ana: [Health]
        ana: /flagstone move tiles:1
        ana: /flagstone act
        expect: [only ana] has taken 1 action
        ana: [End turn]
        gm: [End turn]
        ana: /flagstone move tiles:1
        ana: /flagstone move tiles:1
        expect: [table] ana moves
    """)


async def test_the_relative_cap_is_one_more_than_the_next_best_can_afford(fight):
    await fight.play("""
        gm: /campaign rule name:surprise-cap value:relative
        bo: /conflict join
        dice: 1,1, 10,1, 2,1
        gm: /flagstone initiative advantage:party
        ana: [Health]
        bo: [Health]
        ana: /flagstone move tiles:1
        ana: /flagstone move tiles:1
        ana: /flagstone move tiles:1
        expect: [table] ana moves
        ana: /flagstone move tiles:1
        expect: [only ana] has taken 3 actions
    """)


async def test_a_gm_calls_for_it_from_the_board(fight):
    await fight.play("""
        ana: /flagstone sheet text:mana DBE
        ana: [Initiative]
        expect: [only ana] Only a GM
        gm: [Initiative]
        gm: [Foes]
        expect: [table] the foes have the timing advantage
        expect: ana: Mana d10, the rest d6
        expect not: [Initiative]
    """)


async def test_the_fight_begins_when_the_last_one_awaited_is_removed(fight):
    await fight.play("""
        bo: /conflict join
        dice: 1,1, 10,1
        gm: /flagstone initiative
        ana: [Health]
        gm: /conflict remove who:bo
        expect: ana's turn
    """)


async def test_only_the_first_action_names_the_attribute_that_must_govern_it(turns):
    await turns.play("""
        ana: /flagstone act
        expect: first action: Stamina governs it
        ana: /flagstone check
        expect not: first action
    """)


async def test_players_who_never_joined_all_pick_on_the_one_card(table):
    await table.play("""
        gm: /conflict start game:flagstone
        gm: /flagstone foe name:Wolf
        dice: 5,1, 10,1, 15,1, 20,1
        gm: /flagstone initiative
        ana: [Mana]
        expect: ana's turn
        restart
        bo: [Fade]
        expect: (edited)
        expect: bo's turn
        bo: [Health]
        expect: [only bo] already rolled
        bo: /flagstone move tiles:1
        cy: [Health]
        expect not: cy's turn
    """)
    assert order(table) == ["21 cy", "16 bo", "11 ana", "6 Wolf"]
    assert table.transcript.count("Roll the rest") == 1
    await table.play("""
        gm: /conflict close
        gm: /conflict start game:flagstone
        di: [Health]
        expect: [only di] not being rolled now
    """)
