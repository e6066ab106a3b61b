import threading

import pytest

from bot.art import Tone
from bot.art.charts import MISS
from bot.cards import odds as cards
from bot.store import journal
from rules.dice.odds import odds
from tests.bot.art.test_art import area


async def test_odds_are_private_with_the_answer_first(table):
    lines = (await table.play("ana: /odds 2d6 >= 9")).splitlines()
    assert all(line.startswith("[only ana] ") for line in lines)
    assert lines[1].endswith("Success: 27.8%")
    assert "Mean 7, spread (SD) 2.42" in lines[3]


@pytest.mark.parametrize(
    ("typed", "chance"),
    [
        ("d20+5 >= 5*3", 0.55),
        ("d100 <= 30", 0.3),
        ("d20 versus:15", 0.25),
        ("2d6t5", 5 / 9),
        ("2d6", None),
        ("d20 >= d20", None),
    ],
)
async def test_the_chart_marks_the_totals_that_succeed(table, typed, chance):
    await table.play(f"ana: /odds {typed}")
    green, grey = (area(table.screen.files["odds.png"], colour) for colour in (Tone.GOOD, MISS))
    assert green / (green + grey) == pytest.approx(chance or 0, abs=0.015)


@pytest.mark.parametrize("typed", ["d6+1 versus:d6", "200d200k100 versus:200d200k101"])
async def test_the_chart_of_a_contest_shows_both_rolls(table, typed):
    await table.play(f"ana: /odds {typed}")
    assert min(area(table.screen.files["odds.png"], c) for c in (Tone.NEUTRAL, Tone.MIXED)) > 1000


async def test_a_systems_chart_has_a_bar_for_each_outcome(table):
    await table.play("ana: /odds pbta +0")
    bad, mixed, good = (
        area(table.screen.files["odds.png"], tone) for tone in (Tone.BAD, Tone.MIXED, Tone.GOOD)
    )
    assert (bad / good, mixed / good) == pytest.approx((2.5, 2.5), rel=0.05)


async def test_odds_against_another_roll_can_be_shared(table):
    await table.play("""
        ana: /macro save name:axe dice:d6+1
        ana: /odds dice:axe versus:d6 share:true
        expect: [table] Wins 58.3%, ties 13.9%, loses 27.8%
    """)


async def test_odds_say_when_they_are_sampled_and_why_they_are_refused(table):
    await table.play("""
        ana: /odds 10000d6
        expect: Estimated from
        ana: /odds 6 4d6k3
        expect: For each of the 6 rolls
        ana: /odds 3d6!5
        expect: 3d6!>=5
        expect not: spread
        ana: /odds d6; d8
        expect: [only ana] one roll at a time
    """)


async def test_odds_are_worked_out_off_the_loop_and_a_flood_is_refused(table, monkeypatch):
    threads, rolled = set(), threading.Event()

    def slow(*question):
        threads.add(threading.current_thread())
        assert rolled.wait(10), "the roll was kept waiting"
        return odds(*question)

    async def fail(*args):
        await refuse(*args)
        await table.bot.store.writer.drain()
        rolled.set()

    refuse = table.bot.dispatcher.fail
    monkeypatch.setattr(cards, "odds", slow)
    monkeypatch.setattr(table.bot.dispatcher, "fail", fail)
    out = await table.together("bo: /roll d6", *["ana: /odds d6"] * 4)
    assert (out.count("Odds of"), out.count("Ask again"), out.count("bo rolls")) == (3, 1, 1)
    assert len(threads) == 1
    assert threading.current_thread() not in threads


async def test_luck_counts_only_open_dice_that_the_reader_could_see(table):
    table.dice.extend([6] * 12 + [1] * 8)
    await table.play("""
        private #den: gm ana
        ana: /roll 12d6k3
        ana in #den: /roll 3d6
        ana: /roll 2d6 show:me
        ana: /reveal
        ana in Elsewhere#hall: /roll 2d6
        bo: /roll d6
        ana: /luck
        expect: [only ana] d6: 15 rolled, averaging 5.00 against an expected 3.5: very high
        bo: /luck who:ana
        expect: d6: 12 rolled, averaging 6.00
        ana: /luck share:true
        expect: [table] d6: 12 rolled
        ana in dm: /luck
        expect: No dice rolled yet
    """)


async def test_luck_says_when_it_looks_at_only_the_latest_rolls(table, monkeypatch):
    monkeypatch.setattr(journal, "LUCK_ROLLS", 2)
    monkeypatch.setattr("bot.cogs.odds.LUCK_ROLLS", 2)
    out = await table.play("dice: 1,6,6\n" + "ana: /roll d6\n" * 3 + "ana: /luck")
    assert "2 rolled, averaging 6.00" in out
    assert "The last 2 open rolls" in out


async def test_a_toss_up_offers_both_readings_and_keeps_the_rest_of_the_question(table):
    await table.play("""
        ana: /odds dice:3d6!5 versus:2d8!7 share:true
        expect: [only ana] [3d6!=5] [3d6!>=5]
        restart
        ana: [3d6!>=5]
        expect: [only ana] [2d8!=7] [2d8!>=7]
        ana: [2d8!=7]
        expect: [table] Odds of 3d6!>=5 against 2d8!
        ana: /odds dice:2d6 t7
        ana: [2d6 >= 7]
        expect: [only ana] Success: 58.3%
    """)
