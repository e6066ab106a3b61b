import re
import sqlite3
from contextlib import closing

import pytest


@pytest.fixture
async def waiting(fight):
    """The Bandit has rolled 13, for a total of 15, and both players are asked."""
    await fight.play("""
        ana: /flagstone consult
        bo: /conflict join
        bo: /flagstone consult when:all
        dice: 13
        gm: /flagstone act as:Bandit target:ana
    """)
    return fight


async def test_vector_18_a_higher_roll_stops_the_action(waiting):
    assert sorted(waiting.screen.pinged) == ["ana", "bo"]
    await waiting.play("""
        expect: ana: prevent it? 43% to stop it · costs 5 Breath
        bo: [Let it happen]
        expect not: loadout
        restart
        dice: 15
        ana: [Prevent]
        expect: 13 + 2 loadout = 15
        expect: ana stops it: 15 + 1 MSR Efficiency = 16
        expect: Bandit → ana: prevented
        expect not: Avoidance
        bo: [Verify]
        expect: The seal matches
    """)
    assert "Health 40/40\nStamina 14/14 · Breath 94/99" in waiting.board()


async def test_each_answers_once_and_only_a_gm_resolves_early(waiting):
    await waiting.play("""
        ana: /flagstone prevent bonus:3
        ana: /flagstone prevent
        expect: [only ana] already answered
        ana: [Resolve now]
        expect: [only ana] Only a GM
        gm: /flagstone act as:Bandit target:bo
        expect: still waits for prevention
        gm: /conflict close
        expect: Still waiting for bo
        dice: 2
        gm: [Resolve now]
        expect: ana fails: 2 + 1 MSR Efficiency + 3 bonus = 6
        bo: [Prevent]
        expect: [only bo] already settled
    """)


async def test_someone_who_was_not_asked_may_still_try(waiting):
    await waiting.play("""
        cy: [Prevent]
        expect: cy will try to prevent it
        dice: 20
        gm: [Resolve now]
        expect: cy stops it
    """)


async def test_undoing_the_resolution_keeps_the_die(waiting):
    await waiting.play("""
        gm: [Resolve now]
        gm: /undo
        gm: [Undo]
        gm: [Resolve now]
        expect: 13 + 2 loadout = 15
    """)


async def test_the_action_outlives_a_bystander_but_not_its_target(waiting):
    await waiting.play("""
        ana: [Let it happen]
        dice: 20,6
        gm: /conflict remove who:bo
        expect: 13 + 2 loadout = 15
        gm: /flagstone act as:Bandit target:ana
        gm: /conflict remove who:ana
        expect: comes to nothing
    """)


async def test_reveal_does_not_turn_the_die_over(waiting):
    assert "1d20" not in await waiting.play("gm: /reveal")


@pytest.mark.sqlite
async def test_the_die_is_stored_in_the_secrets_table_alone(table, tmp_path):
    async def declared(place, face):
        start = len(table.seen_by("gm"))
        await table.play(f"""
            gm in {place}: /conflict start game:flagstone name:Ford
            gm in {place}: /flagstone foe name:Bandit sheet:consult me
            dice: {face}
            ana in {place}: /flagstone act
        """)
        return table.seen_by("gm")[start:].replace(place, "").strip()

    def without_ids(text):
        return re.sub("[0-9a-f]{8,}", "", text)

    assert without_ids(await declared("One#a", 3)) == without_ids(await declared("Two#a", 17))
    with closing(sqlite3.connect(tmp_path / "undercup.db")) as database:
        bodies = database.execute("SELECT body FROM documents WHERE body LIKE '%declared%'")
        one, two = (without_ids(body) for (body,) in bodies)
        faces = sorted(faces for (faces,) in database.execute("SELECT faces FROM secrets"))
    assert one == two
    assert faces == ["[17]", "[3]"]
