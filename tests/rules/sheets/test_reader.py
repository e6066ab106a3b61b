"""Every game reads the same spellings."""

import random

import pytest

from bot.locales import ENGLISH
from rules.errors import RuleError
from rules.games.anima_prime.sheet import Hero as AnimaHero
from rules.games.astro_inferno.sheets import Singer
from rules.games.contingency.sheet import Hero
from rules.games.flagstone.sheet import FlagstoneSheet
from rules.games.freeform.sheet import FreeformSheet
from rules.sheets import Entry, read
from rules.text import quoted
from tests.rules.refusals import refused

# A blank sheet, two of its numbers, and a pool with a size that it can have.
GAMES = {
    "anima-prime": (AnimaHero(), "defense", "tokens", "action", 10),
    "astro-inferno": (Singer(), "stealth", "armor", "HP", 11),
    "contingency": (Hero(), "Grace", "Harmony", "Morale", 6),
    "flagstone": (FlagstoneSheet(), "physical avoidance", "initiative", "stamina", 20),
    "freeform": (FreeformSheet(), "dex", "spell attack", "hp", 24),
}
every_game = pytest.mark.parametrize("game", GAMES)

SPELLINGS = [
    "{a} 3, {b} 4",
    "{a} - 3; {b} – 4",
    "{a}—3, {b}- 4",
    "{a}: 3\r\n\r\n{b} = +4\r\n",
    "{a} (3), {b} [4]",
    "**{a}:** 3\n*{b}*: **4**",
    "__{a}__ `3`, _{b}_ 4.",
    "{a} 3 {b} 4",
    "{a}3 {b} 4",
    "{a} 3. {b} 4.",
    "{a} 3、{b} ４。",
    "{a} 3 · {b} 4",
    "\ufeff{a}\u00a03,,\u200b {b}\t4",
    "- {a} 3\n* {b} 4",
    "• {a}: 3\n> -{b}: 4",
    "1. {a} 3\n2) {b} 4",
    "```\n{a} 3\n---\n{b} 4\n```",
    "{a} 3 | {b} 4",
    "| {a} | 3 |\n| {b} | 4 |",
    "| {a} | {b} |\n|:-:|---|\n| 3 | 4 |",
    "{a}\t{b}\n3\t4",
    "{a}\n3\n{b}\n4",
    '"{a}","3"\n{b};4',
]
TITLED = [
    ("Mira, the Bold\n{a} 3, {b} 4", ["Mira, the Bold"]),
    ("# Mira, level 2\n{a} 3\n**Other:**\n{b} 4", ["Mira, level 2", "Other"]),
    ("| Skill | Value |\n|---|---|\n| {a} | 3 |\n| {b} | 4 |", ["Skill | Value"]),
]


def pasted(game, spelling, left_out=None):
    blank, a, b, *_ = GAMES[game]
    return blank.pasted(spelling.format(a=a, b=b), left_out)


def both(game, sheet):
    return [sheet.numbers()[name] for name in GAMES[game][1:3]]


@every_game
@pytest.mark.parametrize(("spelling", "titles"), [*((one, []) for one in SPELLINGS), *TITLED])
def test_every_spelling_reads_the_same(game, spelling, titles):
    left_out = []
    sheet = pasted(game, spelling, left_out)
    assert both(game, sheet) == [3, 4]
    assert (sheet, left_out) == (pasted(game, SPELLINGS[0]), titles)


@every_game
@pytest.mark.parametrize("spelling", ["{a} 5 (+3) {b} 6 (-1)", "|{a}|5|+3|\n|{b}|6|-1|"])
def test_a_modifier_is_used_or_reported(game, spelling):
    left_out = []
    sheet = pasted(game, spelling, left_out)
    expected = ([3, -1], []) if game == "freeform" else ([5, 6], ["(+3)", "(-1)"])
    assert (both(game, sheet), left_out) == expected


@every_game
@pytest.mark.parametrize(
    ("spelling", "why", "args"),
    [
        ("{a} 1.200", "not a whole number", {"number": quoted("1.200")}),
        ("{a} 2.5", "not a whole number", {"number": quoted("2.5")}),
        ("{a} 12345678901", "up to 9 digits", {}),
        ("{a} 1,200,000", "the most is", {}),
        ("{a} 3, {a} 4", "twice", {"first": "3", "second": "4"}),
        pytest.param("{a} 3," * 201, "{most} entries", {"most": 200}, id="too many"),
        ("Mira\n{a} 3", "has no place", {"entry": quoted("Mira")}),
    ],
)
def test_nothing_is_rounded_or_dropped(game, spelling, why, args):
    with refused(why, **args):
        pasted(game, spelling)


@every_game
@pytest.mark.parametrize(
    ("spelling", "cause"), [("{a} 3, 4", "“4”"), ("{a} 1 200", "1 200"), ("{a} 3 {b}", "omma")]
)
def test_each_games_own_refusal_points_at_the_cause(game, spelling, cause):
    with pytest.raises(RuleError) as caught:
        pasted(game, spelling)
    assert cause in ENGLISH.plain(caught.value.message)


@pytest.mark.parametrize("game", sorted(GAMES.keys() - {"anima-prime"}))
def test_a_pools_size_leaves_what_is_spent(game):
    blank, _, _, pool, size = GAMES[game]
    hurt = blank.pasted(f"{pool} {size - 3}/{size}")
    assert hurt.pasted(f"{pool} {size}") == hurt
    assert hurt.pasted(f"max {pool} {size + 1}").gauges()[pool][:2] == (size - 2, size + 1)
    for healed in (f"{pool} {size}/{size}", f"current {pool} {size}"):
        assert hurt.pasted(healed).gauges()[pool][:2] == (size, size)


@pytest.mark.parametrize(
    ("text", "pieces"),
    [
        ("hp 1,200", ("hp", (1200,), "", "", "")),
        ("Hit Points 59 (7d10+21)", ("Hit Points", (59,), "7d10+21", "", "")),
        ("dex save +2", ("dex save", (2,), "", "", "")),
        ("longsword +5 1d8+3 slashing", ("longsword", (5,), "", "1d8+3", "slashing")),
        ("second wind 1/1 short", ("second wind", (1, 1), "", "", "short")),
        ("resist fire", ("resist fire", (), "", "", "")),
    ],
)
def test_an_entry_keeps_its_remaining_words(text, pieces):
    (entry,) = read(text).entries
    assert entry.parts() == [Entry.of(text)]
    assert (entry.name, entry.numbers, entry.aside, entry.dice, entry.words) == pieces


OWN = {
    "anima-prime": "trait Calm;power Zap cost 1 bonus 2;eidolon Ash level 1;Old Lore 2;mark Scar",
    "astro-inferno": "Axe att 2 dam IV quick;form: Ghoul;PHY 15;max SAN 14",
    "contingency": "Trauma: 3 nights;Iron Will 2d8;Grace marks 1;no Harmony",
    "flagstone": "health 9/20 CDE;MSR swim CDE;social 0/3/1;ability Jab DDE cost 2;size B",
    "freeform": "slots 3/4;str 16 (+3);ac 13 (hide);axe d20+5;init fixed 20;speed 30 ft",
}


@every_game
def test_a_sheets_own_text_reads_back_as_itself(game):
    blank, a, b, pool, size = GAMES[game]
    entries = [*OWN[game].split(";"), f"{a} 3", f"{b} 4", f"{pool} 2/{size}"]
    noise = [*'-:=|*_`#()[]/.,、+"1', "**", " - ", "\n", "\t", " ", "1,200", "none", "é", "火"]
    rng, accepted = random.Random(3), 0
    for _ in range(600):
        text = rng.choice([", ", "\n"]).join(rng.sample(entries, rng.randint(1, 3)))
        for _ in range(rng.randrange(4)):
            at = rng.randint(0, len(text))
            text = text[:at] + rng.choice(noise) + text[at:]
        try:
            sheet = blank.pasted(text, [])
        except RuleError:
            continue
        accepted += 1
        written = sheet.as_text()
        assert sheet.pasted(written).as_text() == written, text
        assert sheet.pasted(written, form=True).numbers() == sheet.numbers(), text
    assert accepted > 150
