import pytest

GAMES = ["astro-inferno", "contingency", "flagstone", "anima-prime", "5e", "pf2", "freeform"]
CLOSE = "gm: /conflict close\ngm: [Close]"


def leave(faces, who="ana"):
    return f"{who}: /fate leave\ndice: {faces}\ngm: [Allow]"


@pytest.mark.parametrize("game", GAMES)
async def test_every_game_borrows_the_three_options(table, game):
    await table.play(f"""
        gm: /conflict start game:{game}
        {leave("7,2,1")}
        expect: [dm ana] ? ? ?
        bo: /fate exit
        gm: [Allow]
        expect: bo Exits The Scene
        cy: /fate blaze
        gm: [Allow]
        cy: [Last action]
        cy: {{action: I bring the roof down}}
        expect: cy's story ends
        gm: /fate return
        expect: bo returns, with a Trauma
        {CLOSE}
        expect: ana's Fate: Mixed
    """)


async def test_the_gm_may_say_not_now_and_the_player_may_ask_for_something_else(fight):
    await fight.play("""
        ana: /fate leave
        gm: [Not now]
        expect: ana plays on
        ana: /fate blaze
        expect: One last action is a Critical
        ana: /fate exit
        expect: the next Act, then back with a Trauma
        gm: [Allow]
        expect: ana Exits The Scene
    """)
    assert "Waiting" not in fight.board()


async def test_a_blaze_of_glory_resolves_before_the_character_goes(fight):
    await fight.play("""
        gm: /fate blaze as:ana
        gm: /conflict close
        expect: [only gm] Still waiting for ana: a last action
        gm: /scene next
        expect: [only gm] Still waiting
        bo: [Last action]
        expect: [only bo] That button is for ana
    """)
    assert "in a Blaze Of Glory" in fight.board()
    out = await fight.play("ana: [Last action]\nana: {action: I bring the roof down}")
    assert out.index("last action: Critical") < out.index("roof") < out.index("story ends")
    assert "in a Blaze Of Glory" not in fight.board()


@pytest.mark.parametrize(("button", "verb"), [("Death", "died"), ("Retirement", "retired")])
async def test_final_moments_are_kept_on_the_roll_of_the_fallen(fight, button, verb):
    await fight.play(f"""
        {leave("1,1,1")}
        {CLOSE}
        restart
        bo: [{button}]
        expect: [only bo] That button is for ana
        ana: [{button}]
        ana: {{moments: She held the **gate**, @everyone}}
    """)
    assert not fight.screen.pinged
    out = await fight.play(f"""
        ana: [New character]
        ana: {{name: Wren}}
        expect: ana now plays Wren
        restart
        bo: /character list
        expect: ana · {verb}
    """)
    assert "She held the **gate**" in out


async def test_whoever_exits_is_out_until_a_gm_or_a_new_act_brings_them_back(fight):
    await fight.play("""
        gm: /fate return
        expect: [only gm] Only a character who chose Exit
        gm: /fate exit as:ana
        gm: /fate exit as:bo
        ana: /conflict join
        expect: [only ana] has exited
        ana: /fate leave
        expect: [only ana] has exited
        ana: /fate return
        expect: [only ana] Only a GM
        gm: /fate return
        expect: [only gm] Several characters
        gm: /fate return who:bo
        bo: /conflict join
        expect: bo joins
        gm: /scene next
        expect not: returns
        gm: /scene act
        gm: [New Act]
        expect: ana returns, with a Trauma
    """)


async def test_a_finished_character_needs_no_allow_and_a_second_fall_is_the_last(table):
    await table.play("""
        gm: /conflict start game:astro-inferno
        ana: /conflict join
        ana: /set who:ana field:HP value:0
        expect: ana is down, and may choose
        bo: [Leave It To Fate]
        expect: [only bo] That button is for ana
        ana: [Leave It To Fate]
        expect: ana Leaves It To Fate
        ana: [Exit The Scene]
        expect: [only ana] already settled
        ana: /set who:ana field:HP value:0
        expect: ana's Fate roll is void
    """)


async def test_a_forced_choice_holds_the_conflict_open_until_made_or_cancelled(table):
    await table.play("""
        gm: /conflict start game:contingency
        ana: /contingency sheet text:Morale 0/4
        ana: /fate leave
        dice: 1,1
        ana: /contingency harm pool:morale
        gm: /conflict close
        expect: [only gm] Still waiting for ana: a retirement option
        gm: [Waiting]
        gm: [Cancel]
        dice: 1,1
        ana: /contingency harm pool:morale
        ana: /fate blaze
        expect: ana goes out in a Blaze Of Glory
        gm: /conflict close
        expect: [only gm] Still waiting for ana: a last action
        ana: [My turn]
        expect: [Last action]
    """)
