import pytest

PLOT = """
    private #table/Plot: ana bo gm
    gm: /campaign create name:Ash game:freeform
"""


async def test_a_private_thread_keeps_its_rolls_from_a_gm_outside_it(table):
    await table.play("""
        private #table/Plot: ana
        gm: /campaign create name:Ash game:freeform
        ana in #table/Plot: /roll dice:d20 show:gm
        expect not: [dm gm]
        ana in #table/Open: /roll dice:d20 show:gm
        expect: [dm gm]
    """)


@pytest.mark.parametrize("meanwhile", ["", "gm leaves"])
async def test_an_outage_leaves_a_dm_owed_and_the_sweep_asks_again(table, meanwhile):
    await table.play(PLOT)
    table.env.inject_error("GET", "/guilds/*/members/*", status=503, times=None)
    await table.play("dice: 793\nana in #table/Plot: /roll dice:d1000 show:gm\nexpect not: [dm gm]")
    table.env.backend.faults.clear()
    shown = await table.play(f"{meanwhile}\nwait 1 minute")
    assert ("[dm gm] 793" in shown) == (not meanwhile)
    assert "[dm gm]" not in await table.play("gm: /help\nwait 1 minute")


@pytest.mark.parametrize("dms", ["closes", "opens"])
async def test_a_late_private_card_waits_whole_in_waiting(table, dms):
    await table.play(f"gm: /conflict start game:freeform\nana {dms} dms")
    table.strict = False
    table.env.inject_error("POST", "/interactions/*", status=404, code=10062, times=None)
    await table.play("dice: 793\nana: /roll dice:d1000 show:me")
    table.env.backend.faults.clear()
    await table.play("""
        restart
        bo: /waiting
        expect not: 793
        ana: /waiting
        expect: [only ana] 793
        ana: [Again]
        expect: [table] rolls again
        ana: /waiting
        expect not: 793
    """)
