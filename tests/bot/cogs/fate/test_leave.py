import re
from collections import Counter
from hashlib import sha256
from itertools import product

import pytest

from rules.state.fate import Outcome, level_of

SEAL = re.compile(r"\b[0-9a-f]{64}\b")
LINE = re.compile(r"undercup-seal-1 \S+ 3d8 [0-9,]+ [0-9a-f]{32}")
CLOSE = "gm: /conflict close\ngm: [Close]"


def leave(faces, who="ana"):
    return f"{who}: /fate leave\ndice: {faces}\ngm: [Allow]"


def test_the_five_outcomes_of_512():
    seen = Counter(Outcome.at(level_of(faces)) for faces in product(range(1, 9), repeat=3))
    assert [seen[outcome] for outcome in reversed(Outcome)] == [22, 147, 218, 124, 1]


async def test_the_roll_is_made_on_the_gms_allow_and_only_once(fight):
    await fight.play("""
        dice: 8,7,3
        ana: /fate leave
        expect: ana asks for Leave It To Fate
        ana: /fate leave
        expect: [only ana] already asked
        ana: [Allow]
        expect: [only ana] That button is for a GM
    """)
    assert list(fight.dice) == [8, 7, 3]
    out = await fight.together("gm: [Allow]", "gm: [Allow]")
    assert not fight.dice
    assert len(set(SEAL.findall(out))) == 1
    assert out.count("[dm ana] 🔒 ana's Fate") == 1


async def test_fate_needs_a_conflict_and_a_player_character(table):
    await table.play("""
        ana: /fate leave
        expect: [only ana] /conflict start
        gm: /campaign create name:Saga game:freeform
        ana: /fate leave
        expect: [only ana] No conflict is open
        ana: /character show
        expect: You have no character
        gm: /conflict start
        gm: /track add name:Ogre init:3 hp:9
        gm: /fate leave as:Ogre
        expect: [only gm] Only a player character
    """)


async def test_the_seal_and_the_dm_turn_over_after_a_restart(fight):
    covered = await fight.play(f"""
        {leave("8,7,3")}
        expect: [table] ? ? ? Nobody can see it until the conflict ends
        expect: [dm ana] the conflict in #table
    """)
    (seal,) = set(SEAL.findall(covered))
    assert f"[dm ana] Seal 1 of 1: {seal}" in covered
    await fight.play("""
        gm: [Covered roll]
        expect: [only gm] ? ? ?
        bo: [Covered roll]
        expect: [only bo] not your character
        gm: /reveal
        restart
        gm: /conflict close
        expect: reveals Fate for ana
    """)
    assert "8 7 3" not in fight.transcript
    assert not LINE.search(fight.transcript)
    revealed = await fight.play("""
        gm: [Close]
        expect: [table] 8 7 3 ana lives on
        expect: [dm ana] (edited)
        expect: [dm ana] 8 7 3 ana lives on
    """)
    (line,) = set(LINE.findall(revealed))
    assert sha256(line.encode()).hexdigest() == seal
    await fight.play(f"""
        bo: [Verify]
        expect: The seal matches
        bo: /verify line:{line.replace("8,7,3", "8,8,3")}
        expect: does not match
        ana: [Covered roll]
        expect: no longer under the cup
    """)


async def test_closed_dms_get_a_private_message(fight):
    await fight.play(f"""
        gm: /campaign rule name:fate-dm value:player
        ana closes dms
        {leave("8,7,3")}
        expect: [only ana] ||8 7 3||
        expect not: [table] 8 7 3
        expect not: [only gm] 8 7 3
    """)
    assert "[dm ana]" not in fight.transcript


async def test_with_closed_dms_after_a_restart_the_button_still_shows_the_roll(fight):
    await fight.play("""
        gm: /campaign rule name:fate-dm value:player
        ana closes dms
        ana: /fate leave
        restart
        dice: 8,7,3
        gm: [Allow]
        expect not: 8 7 3
        ana: [Covered roll]
        expect: [only ana] ||8 7 3||
    """)


@pytest.mark.parametrize(
    ("setting", "reader", "notice"),
    [
        ("covered", None, "Nobody can see it"),
        ("player", "ana", "Only their player can see it"),
        ("gm", "gm", "Only the GM can see it"),
    ],
)
async def test_fate_dm_says_who_sees_the_faces(fight, setting, reader, notice):
    later = "player" if setting == "gm" else "gm"
    out = await fight.play(f"""
        gm: /campaign rule name:fate-dm value:{setting}
        {leave("8,7,3")}
        expect: [table] {notice}
        gm: /campaign rule name:fate-dm value:{later}
        ana: [Covered roll]
        gm: [Covered roll]
    """)
    shown = [line for line in out.splitlines() if "8 7 3" in line]
    assert shown == ([f"[{how} {reader}] ||8 7 3||" for how in ("dm", "only")] if reader else [])
    turned_over = await fight.play(CLOSE)
    for person in {"ana", reader or "ana"}:
        assert f"[dm {person}] 8 7 3\n[dm {person}] ana lives on" in turned_over


@pytest.mark.parametrize(
    ("faces", "outcome", "then", "after_the_scene"),
    [
        ("8,8,1", "Critical", "lives to fight again", False),
        ("8,7,7", "Clean", "lives on", False),
        ("6,1,1", "Mixed", "lives on", False),
        ("5,3,2", "Grim", "retires when the scene ends", True),
        ("1,1,1", "Disastrous", "retires at once", False),
    ],
)
async def test_each_outcome(fight, faces, outcome, then, after_the_scene):
    out = await fight.play(f"""
        {leave(faces)}
        {CLOSE}
        expect: ana's Fate: {outcome}
        expect: {then}
    """)
    assert ("story ends" in out) == (outcome == "Disastrous")
    assert ("story ends" in await fight.play("gm: /scene next")) == after_the_scene


@pytest.mark.parametrize(
    "closing",
    [
        CLOSE,
        "gm: /scene next\ngm: [Next scene]",
        "gm: /scene act\ngm: [New Act]",
        "gm: /track add name:Ogre init:3 hp:9\ngm: /conflict remove who:Ogre\ngm: [Close]",
    ],
)
async def test_however_the_conflict_closes_every_roll_is_revealed(fight, closing):
    await fight.play(f"""
        {leave("7,2,1")}
        {leave("8,2,1", "bo")}
        {closing}
        expect: ana's Fate: Mixed
        expect: bo's Fate: Clean
    """)


async def test_a_second_retirement_voids_the_roll_for_good(fight):
    await fight.play(f"""
        {leave("8,8,8")}
        ana: /fate blaze
        expect: This is a second retirement
        gm: [Allow]
        expect: [table] ana's Fate roll is void
        expect: [dm ana] stays covered for good
        expect: ana's story ends
        gm: /conflict close
        expect: The Pit is over
        expect not: Fate
    """)
    assert not LINE.search(fight.transcript)


@pytest.mark.parametrize(
    "removal", ["gm: /conflict remove who:ana", "gm: /character delete who:ana\ngm: [Delete]"]
)
async def test_only_a_gm_removes_someone_in_fates_hands_and_that_voids_the_roll(fight, removal):
    await fight.play(f"""
        {leave("1,1,1")}
        ana: /conflict remove who:ana
        expect: [only ana] Only a GM
        ana: /character delete who:ana
        expect: [only ana] Only a GM
        {removal}
        expect: [table] Fate roll is void
        gm: /conflict close
        expect: The Pit is over
    """)
    assert not LINE.search(fight.transcript)


async def test_undo_keeps_the_roll_and_a_survivor_rolls_afresh(fight):
    first = await fight.play(leave("7,2,1"))
    again = await fight.play("""
        ana: /undo
        expect: [only ana] Only a GM
        gm: /undo
        gm: [Undo]
        gm: [Allow]
    """)
    assert set(SEAL.findall(again)) == set(SEAL.findall(first))
    await fight.play(f"""
        {CLOSE}
        expect: 7 2 1
        gm: /undo
        gm: [Undo]
        expect: roll already seen
        {CLOSE}
        expect: 7 2 1
        gm: /conflict start
        ana: /conflict join
        {leave("1,1,1")}
        expect: Seal 2 of 2
        {CLOSE}
        expect: Disastrous
    """)


async def test_buying_the_conflicts_end_reveals_fate(table):
    await table.play(f"""
        gm: /conflict start game:astro-inferno
        gm: /astro foe name:Champion kind:champion mortality:5
        {leave("7,2,1", "bo")}
        dice: 1
        ana: /astro check goal:20
        ana: /astro end attempt:Cleave its head in two
        dice: 7
        gm: [Neither]
        expect: bo's Fate: Mixed
    """)


async def test_a_late_allow_reaches_a_player_whose_dms_are_closed(fight):
    await fight.play("ana closes dms\nana: /fate leave\nwait 2 hours\nrestart\ngm: [Allow]")
    assert "ana" in fight.screen.pinged
    await fight.play("ana: [Covered roll]\nexpect: [only ana] ? ? ?")
