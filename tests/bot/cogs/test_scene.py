import pytest


@pytest.fixture
async def saga(table):
    """One Contingency campaign in two channels, with no conflict open."""
    await table.play("""
        gm: /campaign create name:Saga game:contingency
        gm in #side: /campaign bind name:Saga
        ana: /contingency sheet text:Endurance 1/4
        bo: /contingency sheet text:Endurance 1/4
    """)
    return table


async def test_only_a_gm_changes_the_scene_and_an_act_is_confirmed_once(saga):
    await saga.play("""
        ana: /scene next
        expect: [only ana] Only a GM
        gm: /scene next say:Dawn
        expect: Scene 2 begins
        expect: Dawn
        gm: /scene act
        expect: [only gm] Open Act 2?
        gm: /scene next
        gm: [New Act]
        expect: [only gm] already over
        gm: /scene act
        gm: [New Act]
        expect: [table] Act 2 opens
        gm: /scene next
        expect: Scene 2 begins
    """)


async def test_fate_outside_a_conflict_waits_for_the_scenes_end(saga):
    await saga.play("""
        dice: 5,3,2
        gm: /fate leave as:ana
        expect: until the scene ends
        gm: /conflict start
        ana: /conflict join
        gm: /conflict close
        expect: is over
        expect not: Grim
        gm: /scene next
        expect: [only gm] End this scene?
        gm: [Next scene]
        expect: ana's Fate: Grim
        expect: ana's story ends
    """)


@pytest.mark.parametrize("opening", ["gm: /conflict start", ""])
async def test_a_scene_change_leaves_another_channels_fate_and_fighters_alone(saga, opening):
    await saga.play(f"""
        {opening}
        dice: 1,1,1
        gm: /fate leave as:ana
    """)
    elsewhere = await saga.play("""
        gm in #side: /scene next
        gm in #side: /scene act
        gm in #side: [New Act]
    """)
    assert "Disastrous" not in elsewhere
    await saga.play("""
        bo: /character show
        expect: Endurance 3/4
        ana: /character show
        expect: Endurance 2/4
        expect: +1d from Fate
        expect: in Fate's hands
        gm: /scene next
        gm: [Next scene]
        expect: Disastrous
    """)


async def test_a_grim_fate_waits_for_its_own_channels_scene(saga):
    await saga.play("""
        gm: /conflict start
        dice: 5,3,2
        gm: /fate leave as:ana
        gm: /conflict close
        gm: [Close]
        expect: /scene next
        gm in #side: /scene next
        expect not: story ends
        dice: 7,7,7
        ana: /contingency roll attribute:Grace
        expect: Mixed
        ana: /set who:ana field:morale value:0
        dice: 1,1
        ana: /contingency harm pool:morale
        expect: A second retirement
        expect: story ends
    """)


async def test_a_retirement_is_settled_where_the_character_fights(saga):
    await saga.play("""
        gm: /conflict start
        ana: /conflict join
        ana: /set who:ana field:morale value:0
        dice: 1,1
        ana in #side: /contingency harm pool:morale
        expect: [table] ana must choose
        ana in #side: /fate leave
        expect: another channel
        ana: [Leave It To Fate]
        expect: until the conflict ends
    """)


async def test_no_channel_waits_for_the_fallen(saga):
    await saga.play("""
        gm in #side: /conflict start
        gm in #side: /call roll:Grace who:ana, bo
        gm: /fate blaze as:ana
        ana: [Last action]
        ana: {action: Farewell}
        ana: [Death]
        ana: {}
        restart
        gm in #side: /conflict show
        expect: Waiting for bo: a called roll
    """)


async def test_a_call_fills_in_one_card(saga):
    await saga.play("""
        ana: /call roll:Grace
        expect: [only ana] Only a GM
        gm: /call roll:Grace
    """)
    assert sorted(saga.screen.pinged) == ["ana", "bo"]
    await saga.play("""
        cy: [Roll]
        expect: [only cy] That button is for ana, bo or a GM
        dice: 8,1
        ana: [Roll]
        expect: [table] (edited)
        expect: To roll: bo
        ana: [Roll]
        expect: [only ana] That button is for bo
        restart
        dice: 2,2
        gm: [Roll]
        expect: ana: Clean
        expect: bo: Grim
        expect not: [Roll]
    """)


async def test_a_call_is_not_for_those_out_of_play_and_lapses_with_the_scene(saga):
    await saga.play("""
        gm: /fate exit as:bo
        gm: /call who:ana, bo
        expect: [only gm] bo is out of play
        gm: /call
        expect not: bo
        gm: /scene next
        ana: [Roll]
        expect: [only ana] already settled
    """)
