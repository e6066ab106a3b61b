from tests.shown import markdown_of


async def test_narration_outlasts_the_questions_that_an_action_asks_first(table):
    await table.play("""
        gm: /conflict start game:anima-prime
        ana: /anima maneuver say:She vaults the rail.
        expect: [only ana] Which skill?
        restart
        ana: [Major]
        ana: [1 die]
        expect: [table] She vaults the rail.
        ana: [End turn]
    """)
    assert str([*map(markdown_of, table.messages())]).count("vaults") == 1
