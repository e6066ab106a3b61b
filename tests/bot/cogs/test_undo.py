START = """
    gm: /conflict start game:freeform name:The Pit
    ana: /conflict join
    ana: /track sheet text:gold 0
"""
UNDO = "{0}: /undo\n{0}: [Undo]\n"


async def test_it_shows_first_then_takes_back_in_the_open(table):
    await table.play(f"""{START}
        ana: /set who:ana field:gold value:5
        ana: /undo
        expect: [only ana] Take this back? ana: gold 0 → 5
        restart
        ana: [Undo]
        expect: [table] ana undid: ana: gold 0 → 5
        ana: /character show
        expect: gold 0
        bo: /log
        expect: ana undid
    """)


async def test_it_chains_back_twenty_actions_and_no_further(table):
    await table.play(START + "ana: /set who:ana field:gold value:+1\n" * 22)
    await table.play(UNDO.format("ana") * 20)
    await table.play("""
        ana: /undo
        expect: nothing to undo
        ana: /character show
        expect: gold 2
    """)


async def test_only_a_gm_undoes_dice_or_someone_elses_action(table):
    await table.play(f"""{START}
        bo: /undo
        expect: Only a GM can undo someone else's action
        ana: /track init dice:+2
        ana: /undo
        expect: Only a GM can undo an action that rolled dice
        {UNDO.format("gm")}
        expect: gm undid
    """)


async def test_a_button_for_an_older_action_takes_nothing_back(table):
    await table.play(f"""{START}
        ana: /undo
        ana: /set who:ana field:gold value:5
        ana: [Undo]
        expect: no longer the last action
    """)


async def test_it_refuses_when_a_later_action_elsewhere_depends_on_it(table):
    await table.play(f"""{START}
        gm in #side: /campaign bind
        ana: /set who:ana field:gold value:5
        ana in #side: /set who:ana field:gold value:+1
        ana: /undo
        expect: A later action elsewhere depends on that one
        {UNDO.format("ana in #side")}
        {UNDO.format("ana")}
        ana: /character show
        expect: gold 0
    """)


async def test_a_gms_secret_action_is_undone_in_secret(table):
    await table.play(f"""{START}
        gm: /track add name:Lich hp:9 secret:all
        {UNDO.format("gm")}
        expect: [only gm]
        expect not: [table]
        gm: /character show name:Lich
        expect: no character called
    """)
    assert "Lich" not in table.seen_by("ana")


async def test_an_undone_fate_roll_never_passes_to_another_player(table):
    await table.play(f"""
        gm: /conflict start game:freeform
        ana: /conflict join
        dice: 1,1,1
        gm: /fate leave as:ana
        {UNDO.format("gm") * 2}
        bo: /conflict join
        dice: 8,8,1
        gm: /fate leave as:bo
        gm: /conflict close
        gm: [Close]
        expect: Critical
    """)
