import pytest

from rules.dice import parse
from rules.dice.bands import parse_bands
from rules.dice.odds import odds
from rules.errors import RuleError
from rules.systems.stored import with_outcomes


@pytest.mark.parametrize(
    "typed",
    [
        "6- miss, 7-9 weak hit, 10+ strong hit",
        "\ufeff10+: strong hit; 7 – 9: weak hit\n6 or less: miss",
        "<7 miss, 7 to 9 weak hit, >= 10 strong hit",
        "miss 6-, weak hit: 7-9, strong hit 10+",
    ],
)
def test_spellings_of_the_same_outcomes(typed):
    bands = parse_bands(typed)
    assert [bands.classify(n) for n in (-4, 6, 7, 9, 10)] == [
        *["miss"] * 2,
        *["weak hit"] * 2,
        "strong hit",
    ]
    assert parse_bands(bands.spelling) == bands


def test_negative_totals_and_names_with_numbers():
    bands = parse_bands("-3- 2 harm, -2--1 1 harm, 0 tier 1, 1+ tier 2")
    assert [bands.classify(n) for n in (-3, -2, 0, 1)] == ["2 harm", "1 harm", "tier 1", "tier 2"]
    assert parse_bands(bands.spelling) == bands


@pytest.mark.parametrize(
    ("typed", "args"),
    [
        ("6- miss, 9+ hit", {"span": "7-8"}),
        ("7- miss, 7+ hit", {"one": "miss", "other": "hit", "span": "7"}),
        ("6- miss, hit", {"text": "hit"}),
        ("7-9", {"text": "7-9"}),
        ("", {"most": 20}),
    ],
)
def test_a_refusal_names_the_fault(typed, args):
    with pytest.raises(RuleError) as refusal:
        parse_bands(typed)
    assert refusal.value.args[0].args == args


def test_odds_and_totals_beyond_the_ends():
    request = with_outcomes(parse("d4"), "1 odd, 2 even, 3 Odd")
    assert odds(request).outcomes == {"odd": 0.5, "even": 0.25, None: 0.25}
