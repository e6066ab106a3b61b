import re
from hashlib import sha256

import pytest

from bot.practice.table import PracticeTable
from tests.shown import colour_of

CAMPAIGN = "gm: /conflict start game:freeform\n"
SEAL = re.compile(r"\b[0-9a-f]{64}\b")
LINE = re.compile(r"undercup-seal-1 .*")
AUDIENCES = {"me": {"ana"}, "gm": {"ana", "gm"}, "blind": {"gm"}, "sealed": set()}


def who_saw(table, text):
    return {who for who in ("ana", "bo", "gm") if text in table.seen_by(who)}


@pytest.mark.parametrize("show", AUDIENCES)
async def test_each_audience_until_and_after_the_reveal(table, show):
    await table.play(CAMPAIGN + "bo: /help")
    out = await table.play(f"dice: 777\nana: /roll d1000+1 poison show:{show}\nrestart")
    (seal,) = set(SEAL.findall(out))
    assert f"[table] Seal 1 of 1: {seal}" in out
    if show != "sealed":
        await table.play("ana: [Peek]\nbo: [Peek]\ngm: [Peek]")
    await table.play("bo: /log\nbo: /luck who:ana\nbo: [Reveal]\nbo: /reveal seal:1")
    assert who_saw(table, "778 · 1d1000 (777) + 1") == AUDIENCES[show]
    assert who_saw(table, "poison") == AUDIENCES[show] | {"ana"}

    revealer, other = ("gm", "ana") if show == "blind" else ("ana", "gm")
    assert "Ask them" in await table.play(f"{other}: [Reveal]")
    out = await table.play(f"{revealer}: [Reveal]")
    assert "778 · poison" in out
    assert who_saw(table, "1d1000 (777) + 1") == {"ana", "bo", "gm"}
    assert sha256(LINE.search(out)[0].encode()).hexdigest() == seal
    assert "The seal matches" in await table.play("bo: [Verify]")
    assert "already revealed" in await table.play("bo: [Reveal]")


@pytest.mark.parametrize("show", AUDIENCES)
async def test_outsiders_cannot_tell_one_throw_from_another(show):
    async def seen(faces):
        async with PracticeTable.open() as table:
            await table.play(f"""{CAMPAIGN}
                bo: /help
                dice: {faces}
                ana: /roll d20 + 6/(d6!-1) >= 12 show:{show}
                bo: [Reveal]
                ana: /luck
                ana: /log
                ana: suggest /reveal seal:
                bo: /log
                bo: /luck who:ana
                gm: /luck who:ana
            """)
            outsiders = sorted({"ana", "bo", "gm"} - AUDIENCES[show])
            public = [m for m in table.messages() if not m.flags & 64]
            colours = [*map(colour_of, public)]
            return colours, [SEAL.sub("", table.seen_by(who)) for who in outsiders]

    assert await seen("20,6,6,2") == await seen("1,1")


async def test_faces_with_no_result_are_revealed_as_such(table):
    out = await table.play("dice: 1\nana: /roll 1/(d2-1) show:sealed\nana: /reveal")
    assert "No result. That divides by zero." in out
    assert "The seal matches" in await table.play("ana: [Verify]")


@pytest.mark.parametrize("show", ["gm", "blind"])
@pytest.mark.parametrize("place", ["#table", "dm"])
async def test_there_is_no_gm_without_a_campaign(table, show, place):
    out = await table.play(f"dice: 3\nana in {place}: /roll d20 show:{show}")
    assert "no campaign here, so no GM" in out
    assert "Seal" not in out
    assert list(table.dice) == [3]


async def test_a_number_is_not_worth_hiding(table):
    assert "no dice to hide" in await table.play("ana: /roll 0d6+5 show:sealed")


async def test_a_toss_up_and_a_repeat_keep_the_audience(table):
    await table.play(f"""{CAMPAIGN}
        bo: /help
        ana: /roll d1000ro<2 show:blind
        dice: 777,888
        ana: [d1000ro<=2]
        expect: [table] ana rolls blind
        ana: [Again]
        expect: [table] ana rolls again blind
    """)
    assert who_saw(table, "(777)") == who_saw(table, "(888)") == {"gm"}


async def test_a_gm_by_role_or_with_closed_dms_peeks(table):
    await table.play(f"""{CAMPAIGN}
        role Keepers: cy
        gm: /campaign gm role:Keepers
        gm closes dms
        bo: /help
        dice: 777
        ana: /roll d1000 show:blind
        cy: [Peek]
        expect: [only cy] 1d1000 (777)
        gm: [Peek]
        expect: [only gm] 1d1000 (777)
    """)
    assert who_saw(table, "(777)") == {"gm"}


async def test_a_roll_stays_with_the_gm_of_its_own_campaign(table):
    await table.play("""
        gm: /campaign create name:Old game:freeform
        dice: 777
        ana: /roll d1000 show:blind
        gm: /campaign create name:New game:freeform
        gm: /campaign gm user:bo
        bo: [Peek]
        expect: hidden from you
        bo: /reveal
        expect not: 777
        gm: /reveal
        expect: 1d1000 (777)
    """)


async def test_seals_are_numbered_so_nobody_shows_only_their_best(table):
    await table.play("dice: 11,12,13,14,15")
    out = await table.play("ana: /roll d20 show:sealed\n" * 4 + "bo: /roll d20 show:me")
    assert await table.suggestions("ana: /reveal seal:3") == ["Seal 3: 1d20"]
    await table.play(f"""
        ana: /reveal seal:Seal 3: 1d20
        expect: reveals 13
        expect: Seal 3 of 4
        ana: /reveal seal:#1
        expect: reveals 11
        ana: /reveal seal:{list(dict.fromkeys(SEAL.findall(out)))[1].upper()}
        expect: reveals 12
        ana in #side: /reveal
        expect: no hidden roll to reveal
        ana: /reveal seal:9
        expect: No hidden roll here has that seal
        ana: /reveal
        expect: reveals 14
        ana: /reveal
        expect: no hidden roll to reveal
    """)


async def test_a_gm_picks_among_blind_rolls(table):
    await table.play(f"""{CAMPAIGN}
        dice: 11,12
        ana: /roll d20 spot show:blind
        bo: /roll d20 listen show:blind
        gm: /reveal seal:1
        expect: Several blind rolls
    """)
    assert await table.suggestions("ana: /reveal seal:") == []
    (name,) = await table.suggestions("gm: /reveal seal:spot")
    assert "gm reveals @ana's 11 · spot" in await table.play(f"gm: /reveal seal:{name}")


async def test_two_reveals_at_once_count_once(table):
    await table.play("ana: /roll d20 show:sealed")
    assert (await table.together("ana: [Reveal]", "ana: /reveal")).count("ana reveals") == 1


async def test_reveal_refuses_a_fate_roll(table):
    await table.play(f"""{CAMPAIGN}
        ana: /conflict join
        gm: /fate leave as:ana
        expect: Leaves It To Fate
        ana: /reveal
        expect: [only ana] A Fate roll cannot be revealed early
        gm: /reveal seal:1
        expect: [only gm] A Fate roll cannot be revealed early
    """)


async def test_verify_checks_a_pasted_line(table):
    out = await table.play("dice: 3,1,2\nana: /roll 2dF*d6 show:sealed\nana: /reveal")
    line, seal = LINE.search(out)[0], SEAL.search(out)[0]
    forged = line.replace("3,1,2", "3,3,6")
    await table.play(f"""
        bo: /verify line:-# `{line.upper()}`
        expect: [only bo] The seal matches
        bo: /verify line:{forged}
        expect: does not match
        bo in dm: /verify line:{line}
        expect: SHA-256: {seal}
        expect not: match
        bo in dm: /verify line:{line} Seal 1 of 1: {seal}
        expect: The seal matches
        bo: /verify line:{forged} {sha256(forged.encode()).hexdigest()}
        expect: does not match
        bo: /verify line:{line[:-1]}
        expect: not a sealed line
    """)


async def test_a_line_too_long_for_a_card_comes_as_a_file(table):
    out = await table.play("ana: /roll 20 500d100 show:me")
    seal = SEAL.search(out)[0]
    id = re.search(r'"(roll-[0-9a-f]{16})"', str(table.messages()[-1].components))[1]
    assert "not a sealed line" in await table.play(f"bo: /verify line:{id}")
    assert f"/verify line:{id}" in await table.play("ana: /reveal")
    assert "The seal matches" in await table.play("bo: [Verify]")
    await table.play(f"bo: /verify line:{id}")
    assert sha256(table.screen.files[f"{id}.txt"]).hexdigest() == seal


async def test_the_reply_that_carries_the_typed_dice_is_private_and_each_copy_has_the_seal(table):
    await table.play("gm: /conflict start game:freeform")
    out = await table.play("ana: /roll d20+9 assassin show:blind")
    assert out.startswith("[only ana]")
    seal = SEAL.findall(out)[0]
    await table.play(f"expect: [dm gm] {seal}\ngm: [Peek]\nexpect: [only gm] {seal}")
