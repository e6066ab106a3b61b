from bot.cards.card import Tone
from tests.shown import colour_of, has_controls, markdown_of


def showing(table, text):
    (message,) = [m for m in table.messages() if text in markdown_of(m)]
    return message


async def test_an_answered_question_stops_waiting_and_keeps_its_narration(table):
    await table.play("""
        gm: /conflict start game:contingency
        ana: /fate leave say:Not yet.
        gm: [Allow]
    """)
    message = showing(table, "asks for Leave It To Fate")
    assert message.content == "-# Settled: ana asks for Leave It To Fate\n> Not yet."
    assert not message.components


async def test_a_result_that_led_to_a_question_stays(table):
    await table.play("""
        gm: /conflict start game:contingency
        ana: /contingency sheet text:Morale 0/3
        dice: 1,2
        ana: /contingency harm pool:morale
        ana: [Exit The Scene]
    """)
    result = showing(table, "ana can take no more")
    assert "`2`" in markdown_of(result)
    assert not has_controls(showing(table, "-# Settled: ana must choose"))
    assert colour_of(result) == Tone.DIRE.colour


async def test_a_regraded_end_roll_is_struck_out(table):
    await table.play("""
        gm: /conflict start game:astro-inferno name:The Pit
        gm: /astro foe name:Flayer kind:champion mortality:5
        dice: 1
        ana: /astro check goal:20
        ana: /astro end attempt:Cleave it
        dice: 7
        gm: [Neither]
        gm: [Disadvantage instead]
    """)
    old = markdown_of(showing(table, "ends the conflict: success"))
    assert "~~ana ends the conflict: success~~ · replaced below" in old
    assert "narrates" not in old
    assert showing(table, "is over")
    assert has_controls(showing(table, "ends the conflict: failure"))


async def test_a_sealed_action_keeps_its_seal_once_answered(table):
    await table.play("""
        gm: /conflict start game:flagstone
        bo: [Join]
        gm: /flagstone foe name:Bandit
        bo: /flagstone consult
        gm: /flagstone act target:bo as:Bandit
        bo: [Let it happen]
    """)
    text = markdown_of(showing(table, "declared"))
    assert "Seal 1 of 1" in text
    assert "prevent it?" not in text


async def test_plural_names_and_an_unnamed_conflict_read_well(table):
    await table.play("""
        gm: /conflict start game:anima-prime
        ana: [Join]
        expect: ana joins the conflict.
        gm: /anima foe name:Soldiers type:squad
        gm: /conflict next who:Soldiers
        expect: Soldiers' turn
        gm: /anima maneuver dice:1
        expect: Soldiers · Maneuver:
    """)
    assert "ana joins the conflict." in table.transcript
