"""Clocks, notes and counters."""

from dataclasses import replace

import pytest

from rules.state.caps import PARTY_COUNTERS
from rules.state.clock import CLOCKS
from rules.state.note import Note
from rules.state.ruleset import GAMES
from tests.tables.fights import fight
from tests.tables.stored import documents

CAMPAIGN = """
    gm: /campaign create name:Salt game:freeform
    ana: /character create name:Mira
"""


@pytest.mark.parametrize("game", GAMES)
async def test_a_gm_does_it_all_by_taps_and_the_board_follows(table, game):
    await table.play(f"""{fight(game)}
        gm: [GM]
        gm: [Clocks]
        gm: [Add clock]
        gm: {{name: Alarm, segments: 2}}
        gm: [Tick Alarm]
        expect: [table] Alarm ●○ 1/2
        gm: [GM]
        gm: [Tick Alarm]
        expect: [table] Alarm is full
        gm: [Counters]
        gm: [Add counter]
        gm: {{name: gold, value: 1500, who: party}}
        gm: [The party: gold]
        gm: {{value: -200}}
        gm: [GM]
        gm: [Notes]
        gm: [Add note]
        gm: {{text: The imp lies., secret: yes}}
        expect not: [table]
        gm: [GM]
        gm: [Speak]
        gm: {{text: Fools!, name: Imp}}
        expect: [table] Fools!
    """)
    board = " ".join(table.board().split())
    assert "Alarm ●● 2/2 · full" in board
    assert "gold 1300" in board


async def test_a_clock_stops_at_its_ends_and_is_its_makers_or_a_gms_to_tick(table):
    await table.play(f"""{CAMPAIGN}
        ana: /clock add name:Project
        bo: /clock tick name:Project
        expect: [only bo] Only a GM
        ana: /clock tick name:proj by:-1
        expect: empty already
        ana: /clock tick name:Project by:9
        expect: Project is full
        gm: /clock tick name:Project
        expect: full already
        gm: /clock add name:PROJECT
        expect: already a clock
        gm: /clock remove name:Project
        ana: /clock list
        expect: None yet
    """)


async def test_a_secret_clock_can_share_a_name_and_is_in_no_players_way(table):
    await table.play(f"""{CAMPAIGN}
        gm: /clock add name:Doom segments:6 secret:true
        ana: /clock add name:Doom
        gm: /clock tick name:🔒 Doom by:2
        expect: [only gm] 2/6
        expect not: [table]
        gm: /clock tick name:Doom say:The rite goes on
        expect: [only gm] could be 📢 Doom or 🔒 Doom
        expect not: [table]
        gm: /clock reveal name:Doom
        expect: [only gm] Remove that first
        ana: /undo
        ana: [Undo]
        expect: undid: Clock: Doom
        gm: /clock reveal name:Doom
        expect: [table] 2/6
    """)


async def test_a_goal_ticks_a_clock_and_its_reversal_takes_back_only_that(table):
    await table.play(f"""{fight("freeform")}
        gm: /clock add name:Doom secret:true
        gm: /goal add name:Ring difficulty:5 clock:Doom
        expect: [only gm] Doom is secret
        gm: /clock add name:Alarm
        gm: /clock tick name:Alarm by:3
        gm: /goal add name:Ring difficulty:5 clock:Alarm ticks:2 reversible:true
        expect: ticks Alarm by 2
        ana: /goal attempt goal:Ring
        gm: [Achieved]
        expect: Alarm is full
        gm: /goal attempt goal:Reverse as:Imp
        gm: [Achieved]
        expect: 3/4
        gm: /clock remove name:Alarm
        ana: /goal attempt goal:Ring
        gm: [Achieved]
        expect: achieves Ring
    """)


@pytest.mark.parametrize(
    "step",
    [
        "/note add text:Two",
        "/note delete text:one",
        "/note delete text:🔒 hush",
        "/clock tick name:Doom",
        "/clock reveal name:Doom",
        "/clock remove name:Doom",
        "/counter set name:gold value:3 who:party",
        "/character portrait who:Mira link:https://example.com/new.png",
        "/character portrait who:Mira remove:true",
    ],
)
async def test_undo_puts_it_back(table, step):
    await table.play(f"""{CAMPAIGN}
        ana: /character portrait link:https://example.com/old.png
        ana: /note add text:One
        gm: /note add text:Hush secret:true
        gm: /clock add name:Doom secret:true
    """)
    before = await documents(table)
    await table.play(f"gm: {step}")
    assert await documents(table) != before
    await table.play("gm: /undo\ngm: [Undo]\nexpect: undid")
    assert await documents(table) == before
    await table.play("gm: /undo\ngm: [Undo]\nexpect: [only gm] undid: 🔒 Secret clock")


async def test_notes_are_paged_searched_and_deleted_by_their_writer(table):
    await table.play(CAMPAIGN + "".join(f"ana: /note add text:Clue {n}.\n" for n in range(8)))
    await table.play("""
        bo: /note list
        expect: Clue 7.
        bo: [Older]
        expect: Clue 0.
        bo: /note list search:CLUE 3
        expect not: Clue 7.
        bo: /note delete text:Clue 3
        expect: Only a GM
        bo: /note add text:Mine secret:true
        expect: Only a GM
        ana: /note delete text:clue
        expect: Several notes
        ana: /note list
        ana: /note delete text:Clue 7
        ana: /note add text:In its place.
        ana: [Clue 7]
        expect: already gone
    """)


async def test_the_longest_notes_still_come_a_message_at_a_time(table):
    await table.play(CAMPAIGN + f"ana: /note add text:{'word ' * 199}\n" * 7 + "bo: /note list")
    assert len(table.screen.changed) == 1
    await table.play("bo: [Older]\nbo: [Older]\nexpect: Page 3 of 3")


async def test_notes_written_at_once_are_all_kept(table):
    await table.play(CAMPAIGN)
    await table.together(*(f"{who}: /note add text:By {who}" for who in ("ana", "bo", "gm")))
    await table.play("ana: /note list\nexpect: By ana\nexpect: By bo\nexpect: By gm")


@pytest.mark.parametrize(
    ("command", "share"),
    [
        ("/note add text:Note {n}", 2),
        ("/clock add name:Clock {n}", CLOCKS.share),
        ("/counter set name:Pot {n} value:1 who:party", PARTY_COUNTERS.share),
    ],
)
async def test_each_person_has_a_share_and_a_gm_has_none(table, monkeypatch, command, share):
    monkeypatch.setattr(Note, "cap", replace(Note.cap, share=2))
    await table.play(CAMPAIGN)
    for start, who, made in [(0, "bo", share), (10, "ana", share), (20, "gm", share + 1)]:
        steps = [f"{who}: {command.format(n=start + n)}" for n in range(share + 1)]
        assert (await table.play("\n".join(steps))).count("used up") == share + 1 - made


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        ("+9", "3/6 → 6/6"),
        ("–2", "3/6 → 1/6"),
        ("-4", "too little"),
        ("=-4", "→ −4/6"),
        ("1,200", "→ 1200/1200"),
        ("2 / 9", "→ 2/9"),
        ("9/2", "out of range"),
        ("1/0", "out of range"),
        ("2d6", "not a whole number"),
    ],
)
async def test_a_counters_value(table, value, shown):
    await table.play(f"""{CAMPAIGN}
        ana: /counter set name:Stress value:3/6
        ana: /counter set name:stress value:{value}
        expect: {shown}
    """)


async def test_a_counter_and_a_number_on_the_sheet_are_one_thing(table):
    await table.play(f"""{CAMPAIGN}
        ana: /track sheet text:hp 20
        ana: /counter set name:HP value:-3
        expect: hp 20 → 17
        ana: /counter set name:luck value:40
        ana: /set who:Mira field:luck value:+10
        dice: 5, 5
        ana: /roll dice:coc 50
        ana: [Spend]
        expect: 50 → 45
        dice: 1
        ana: /roll dice:d20+luck
        expect: 46
        bo: /character show name:Mira
        expect: luck 45
        bo: /counter set name:luck value:0 who:Mira
        expect: not your character
        gm: /counter set name:gold value:9
        ana: /counter set name:gold value:-2
        expect: The party: gold 9 → 7
        ana: /counter remove name:gold
        expect: Only a GM
    """)


async def test_a_5e_sheets_counters_are_counters_too(table):
    await table.play("""
        gm: /campaign create name:Salt game:5e
        ana: /track sheet text:hp 20, second wind 1/1 short
        ana: /counter set name:arrows value:20
        ana: /counter set name:second wind value:-1
        ana: /track use name:arrows amount:2
        ana: /counter list
        expect: second wind 0/1 · arrows 18
        ana: /counter remove name:second wind
        expect: part of the sheet
    """)


async def test_a_secret_foes_counter_is_one_of_its_secret_numbers(table):
    await table.play(f"""{CAMPAIGN}
        gm: /conflict start
        gm: /track add name:Imp secret:stats
        gm: /counter set name:souls value:666 who:Imp
        ana: /counter list
        ana: /counter list who:Imp
        ana: suggest /counter set who:Imp name:
    """)
    assert "666" not in table.seen_by("ana")
    assert "souls" not in table.seen_by("ana")
