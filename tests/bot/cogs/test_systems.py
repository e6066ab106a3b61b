"""A system's roll through the real commands: its card, its next step, its seal and its macros."""

import re

import pytest

from rules import systems
from rules.systems.catalog import LIBRARY
from rules.systems.peers import NOTATIONS
from rules.systems.shelf import Shelf
from tests.rules.systems.test_made_up import RAFT

CTHULHU = "gm: /conflict start game:coc\nana: /track sheet text:spot hidden 60, luck 50, dex 55\n"


async def test_every_system_rolls_again_under_a_seal_and_has_odds_and_help(table):
    for system in LIBRARY.systems:
        await table.play(f"""
            ana: /roll dice:{system.example} # up the wall
            expect: [table] up the wall
            bo: [Again]
            expect: bo rolls again
            ana: /roll dice:2#{system.example} # down again show:sealed
            expect not: [table] down again
            ana: [Reveal]
            expect: down again
            bo: [Verify]
            expect: The seal matches
            ana: /odds dice:{system.example}
            expect: %
            ana: /help system:{system.name}
            expect: {system.example}
        """)


async def test_every_alias_is_rolled_or_refused_as_the_library_says(table):
    for alias in (*(alias for _system, alias in LIBRARY.aliases), *NOTATIONS):
        shown = await table.play(f"ana: /roll dice:{alias.example}")
        assert ("Nothing was rolled" in shown) == bool(alias.refusal), shown


async def test_a_mistake_gets_the_usage_and_a_doubt_gets_buttons(table):
    await table.play("""
        ana: /roll dice:v5 6 hunger 9
        expect: [only ana] Usage: v5 POOL [hunger N]
        ana: /roll dice:d6; sw8
        expect: cannot be one of several
        ana: /odds dice:blades 2 versus:4
        expect: no roll to beat
        ana: /roll dice:dh 4d10 show:me
        dice: 1,2,3,4
        ana: [4d10!]
        expect: [only ana] 10
        expect: [table] in secret
    """)


async def test_a_step_is_the_rollers_once_and_shows_both_rolls(table):
    await table.play("""
        dice: 7,2
        ana: /roll dice:coc 60 climb
        bo: [Push]
        expect: [only bo] That is for @ana
        restart
        dice: 1,1
        ana: [Push · 60% success]
        expect: [table] ana: Extreme success · climb
        expect: Failure · Tens 70 · Units 2 · Push
    """)
    assert "Push ·" not in str(table.messages()[0].components)
    assert "[table]" not in await table.play("ana: [Spend 12 Luck]")
    assert "[table]" not in await table.play("ana: [Push]")


async def test_two_steps_at_once_count_once(table):
    await table.play("dice: 7,2\nana: /roll dice:coc 60")
    shown = await table.together("ana: [Push]", "ana: [Spend 12 Luck]")
    assert len(re.findall("Units 2 · (?:Push|Spend)", shown)) == 1


async def test_a_step_spends_a_counter_and_undo_buys_no_new_roll(table):
    await table.play(f"""
        {CTHULHU}
        dice: 7,2
        ana: /roll dice:spot hidden
        ana: [Spend 60 Luck]
        expect: [only ana] That costs 60, and ana has luck 50
        ana: [Spend 42 Luck]
        expect: luck: 50 → 8
        ana: /undo
        ana: [Undo]
        ana: /character show
        expect: luck 50
        ana: [Push]
        expect not: [table] ana:
    """)


async def test_a_step_is_paid_by_the_character_who_rolled(table):
    await table.play("""
        gm: /conflict start game:freeform
        gm: /track add name:Ghoul numbers:benny 2 secret:stats
        dice: 2,1,5,2
        gm: /roll dice:savage d8 as:Ghoul
        gm: [Benny]
        expect: [table] Ghoul: Success
        expect: [only gm] benny: 2 → 1
        expect not: [table] 2 → 1
    """)


async def test_a_step_that_needs_a_number_asks_for_it(table):
    await table.play("""
        dice: 4,2
        ana: /roll dice:blades 2 leap
        bo: [Resist]
        expect: [only bo] That is for @ana
        ana: [Resist]
        ana: {answer: 99}
        expect: Give a number from 0 to 20
        ana: [Resist]
        dice: 4,1
        ana: {answer: 2}
        expect: [table] Take 2 stress · leap
        ana: [Resist]
        expect: already acted
    """)


async def test_a_hidden_step_keeps_its_audience_and_is_sealed_with_both_rolls(table):
    await table.play(f"""
        {CTHULHU}
        dice: 7,2
        ana: /roll dice:spot hidden show:gm
        expect: [only ana] [Push · 60% success]
        expect not: [dm gm] Push
        gm: [Peek]
        expect not: Push
        ana: [Peek]
        dice: 1,1
        ana: [Push]
        expect: [table] ana rolls again for the GM
        expect: [dm gm] Extreme success
    """)
    assert not re.search("Push|success|Failure|Luck", table.seen_by("bo"))
    await table.play("""
        ana: [Spend 12 Luck]
        expect: already acted
        ana: /reveal seal:1
        expect not: [table] [Push
        ana: /reveal seal:2
        expect: coc:60/0 7,2,1,1
        expect: Failure · Tens 70 · Units 2 · Push
        bo: [Verify]
        expect: The seal matches
    """)


async def test_a_price_that_would_tell_a_hidden_roll_stays_off_the_sheet(table):
    await table.play(f"""
        {CTHULHU}
        dice: 7,2
        ana: /roll dice:coc 60 show:me
        ana: [Spend 12 Luck]
        expect: [only ana] Regular success
        expect: [only ana] Pay it with /set
        bo: /character show name:ana
        expect: luck 50
    """)


async def test_a_blind_roll_has_its_step_after_the_reveal(table):
    await table.play(f"""
        {CTHULHU}
        dice: 7,2
        ana: /roll dice:coc 60 show:blind
        expect not: Push
        gm: [Reveal]
        gm: [Spend 12 Luck]
        expect: [only gm] That is for @ana
        ana: [Spend 12 Luck]
        expect: [table] luck: 50 → 38
    """)


async def test_a_macro_or_a_sheets_entry_wins_over_a_system(table):
    await table.play("""
        ana: /macro save name:fate dice:1d1+40
        ana: /roll dice:fate +2
        expect: ana rolls 43
        ana: /roll dice:fate: +2 vs -9
        expect: Success with style
        gm: /conflict start game:freeform
        ana: /track sheet text:attack d1+6, age 30
        ana: /roll dice:2#attack
        expect: ana rolls 7, 7
        ana: /roll dice:age
        expect: ana rolls 30
    """)


async def test_a_system_macro_follows_the_sheet_and_takes_more_words(table):
    await table.play("""
        gm: /conflict start game:freeform
        ana: /track sheet text:prowl 1
        ana: /macro save name:sneak dice:blades prowl # quietly
        ana: /set who:ana field:prowl value:2
        dice: 1,2,6
        ana: /roll dice:sneak+1
        expect: ana: Success · quietly
        expect: blades 3
        ana: /roll dice:d6+sneak
        expect: must come first
        ana: /macro list
        dice: 6,6
        ana: [sneak]
        expect: Critical
        ana: /macro save name:x2 dice:blades 2 outcomes:3- bad, 4+ good
        expect: outcomes of its own
    """)


async def test_a_macros_outcomes_outlast_it_in_again_and_under_a_seal(table):
    await table.play("""
        ana: /macro save name:move dice:2d6 outcomes:6- miss, 8+ hit
        expect: No outcome covers 7
        ana: /macro save name:move dice:2d6 outcomes:3-6 miss, 7+ *clean* hit
        dice: 1,1
        ana: /roll dice:move show:sealed
        dice: 3,3
        ana: /roll dice:move+1
        expect: [table] 🎲 ana rolls 7 · *clean* hit
        ana: /macro delete name:move
        dice: 1,1
        bo: [Again]
        expect: 3 · miss
        ana: /reveal
        expect: 2 · no outcome
    """)


async def test_a_shared_macro_is_the_gms_to_change_and_each_sheets_to_fill_in(table):
    await table.play("""
        gm: /conflict start game:freeform
        ana: /macro save name:move dice:2d6 shared:true
        expect: Only a GM
        gm: /macro save name:move dice:2d6+cool outcomes:6- miss, 7+ hit shared:true
        expect: [table] It takes cool from the roller's sheet
        ana: /track sheet text:cool 2
        gm: /call roll:move who:ana
        dice: 2,3
        ana: [Roll]
        expect: 7 · hit
        ana: /macro delete name:move
        expect: Only a GM
        ana: /macro save name:move dice:1d1
        ana: /roll dice:move
        expect: ana rolls 1
        bo in Elsewhere#hall: /roll dice:move
        expect: Nothing was rolled
        gm: /campaign export
        gm in Elsewhere#hall: /campaign import file:*.json
        gm in Elsewhere#hall: /macro list
        expect: move · 2d6+cool · 6-: miss, 7+: hit · shared
        gm: /macro delete name:move
        bo: /macro list
        expect: no macros yet
    """)


@pytest.mark.parametrize(
    ("typed", "form"),
    [("blades", "blades DICE"), ("cthulhu", "coc TARGET"), ("vampire", "v5 POOL")],
)
async def test_a_games_name_suggests_its_form_and_rolls_that_work(table, typed, form):
    first, usage, *rolls = await table.suggestions(f"ana: /roll dice:{typed}")
    assert (first, usage[: len(form)]) == (typed, form)
    assert rolls
    assert all(map(systems.parse, rolls))


async def test_a_made_up_system_needs_only_its_place_in_the_library(table, monkeypatch):
    for name, value in vars(Shelf([*LIBRARY.systems, RAFT])).items():
        monkeypatch.setattr(LIBRARY, name, value)
    await table.play("""
        dice: 5,1,4
        ana: /roll dice:raft 2 storm the rapids
        expect: ana: Sunk · Kraken · the rapids
        dice: 5,5
        ana: [Row · 0% success]
        expect: Kraken · the rapids
        ana: /odds dice:raft 1 storm
        expect: Afloat: 12.5%
        expect: Kraken: 25%
        ana: /help system:fools
        expect: raft POOL [storm [N]]
        expect: Afloat, Sunk
        ana: suggest /roll dice:fools
        expect: raft POOL [storm [N]] · Raft of Fools
    """)


async def test_a_percentile_sheet_is_typed_and_rolled_as_it_is_printed(table):
    await table.play("""
        gm: /conflict start game:coc
        ana: /track sheet text:Spot Hidden 60%, Fighting (Brawl) 45 %
        ana: /roll dice:spot hidden
        expect: coc 60
        ana: /roll dice:Fighting (Brawl) bonus
        expect: coc 45 bonus
    """)


FIFTH = """
    gm: /conflict start game:5e
    ana: /track sheet text:dex 14, dex save +4, stealth +5, sleight of hand +6, thieves’ tools +7
    dice: 10
"""


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("save dex", "14"),
        ("dexsave dc 15", "14"),
        ("!r stealth", "15"),
        ("[stealth]", "15"),
        ("(Hide) stealth", "15 · Hide stealth"),
        ("stealth check", "15"),
        ("stealth >= 15", "Success"),
        ("sleight-of-hand", "16"),
        ("sleightofhand +1", "17"),
        ("thieves tools", "17"),
        ("thieves’ tools", "17"),
        ("d20+thieves' tools", "17"),
    ],
)
async def test_a_check_rolls_its_d20_however_it_is_spelt(table, typed, shown):
    await table.play(f"{FIFTH}ana: /roll dice:{typed}\nexpect: [table] {shown}")


@pytest.mark.parametrize("typed", ["sw8 p", "stealth P", "[stealth secret]", "[1d20+5 Secret]"])
async def test_what_another_bot_would_hide_is_not_rolled_in_the_open(table, typed):
    await table.play(f"{FIFTH}ana: /roll dice:{typed}\nexpect: private roll\nexpect not: [table]")


async def test_an_inline_check_gives_its_total(table):
    await table.play(f"{FIFTH}ana: /say text:I hide [[stealth]]\nexpect: I hide 🎲15")


async def test_a_sum_after_a_target_is_not_taken_for_a_bonus(table):
    await table.play(f"{FIFTH}ana: /roll dice:stealth >= 13+2\nexpect not: [table]")
