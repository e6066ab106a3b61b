"""All input is used, or refused: none of it falls into a label, or is rounded in silence."""

import re
from collections import deque

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.dice import Ambiguous, NotationError, ScriptedDice, parse, reread, roll
from rules.dice.odds import odds
from tests.rules.dice.helpers import rolled
from tests.rules.dice.test_generated import joined, quick, request, words
from tests.rules.refusals import says

ROLL = words("d20|d20+2|4d6|3d6+2|6d10t7|2d20kh1|d100|2d6+1d8|(2d6)*2|{d6,d8}k1|2W6|d66|d20 vs 9")
WORDS = words("stealth|to hit|Fire|Stärke|sneak attack|скрытность|vs goblin|2nd try")
GAP = words("| |  |\u00a0")
NUMBER = words("1|2|3|5|15|2.5")
SIGN = words("+|-|−|–|＋|*|×|/|÷|//|^|%|>|>=|≥|<|<=|=|!=|>>|<<")
NOTATION = st.one_of(
    joined(GAP, SIGN, GAP, NUMBER | words("d4|2d6")),
    joined(words(" dc| DC| ac| tn| vs| under| vs ac| x"), GAP, NUMBER),
    joined(words(" k| kh| kl| dl| ro| r| e| ie| t| tl| f| b| i| min| !>| ro<| adv| rol"), NUMBER),
    words(" adv| dis| kh| kl| ie| xo"),
)


def read(text):
    try:
        return parse(text)
    except NotationError:
        return None


@quick
@given(ROLL, WORDS, NOTATION, st.just("") | joined(st.just(" "), WORDS), st.booleans())
def test_no_sign_test_or_modifier_falls_into_a_label(dice, before, notation, after, straight):
    before = "" if straight else f" {before}"
    if found := read(dice + before + notation + after):
        assert set(found.label.split()) <= {*before.split(), *after.split()}
        if re.fullmatch(r"\s*[-+*]\s*[0-9]+", notation):
            assert found.canonical != parse(dice).canonical


@quick
@given(request, st.data())
def test_no_number_is_rounded_in_silence(text, data):
    ends = [number.end() for number in re.finditer(r"(?<![0-9.])[0-9]+(?![0-9.])", text)]
    if ends:
        end = data.draw(st.sampled_from(ends))
        if found := read(f"{text[:end]}.25{text[end:]}"):
            assert ".25" in found.canonical or any(says(note, "rounded") for note in found.notes)


@pytest.mark.parametrize(
    ("text", "mean"),
    [
        ("4d6 tl4ds1", 10 / 3),
        ("2d20 tl12ds3", 1.5),
        ("4d6 e k3", 12.8),
        ("4d6 e t5", 1.6),
        ("3d6+2 ie", 14.6),
        ("4d6 i", 14 - 4 * 3.5 / 6),
        ("2d6 fire*2", 14),
        ("4d6+2d8>>5", 7 / 3),
        ("(4d6)>>5", 4 / 3),
        ("5d6>>3+1", 2.5),
        ("d666", 388.5),
        ("{1d6/2,1d6/2}>2", 2 / 3),
        ("{1d6/2,1d6/2}<2", 1),
        ("{1d6/2,1d6/2}>2f<1", 1 / 3),
        ("1d20 adv1", 13.825),
        ("5d10 t7 t10", 2.5),
        ("5d8 tl3ds", 3.75),
    ],
)
def test_means(text, mean):
    assert odds(parse(text)).mean == pytest.approx(mean, abs=0.05)


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("4d10 f1 t8 c", (10, 1, 1, 8), 1),
        ("4d6rol1", (3, 1, 4, 5, 6), 18),
        ("3d8roh1", (3, 8, 4, 1), 8),
        ("2d6 i", (1, 5, 4), 2),
        ("2d6 ie adv1", (6, 1, 3, 2), 11),
        ("d20 <= 12 dis", (3, 15), 15),
    ],
)
def test_totals(text, faces, total):
    assert rolled(text, *faces).totals == [total]


def test_botches_are_counted_beside_the_total():
    (result,) = rolled("3d10b1", 1, 7, 1).results
    assert (result.total, result.botches) == (9, 2)


@pytest.mark.parametrize("text", ["2 -d20 + 3", "3d6<=6", "d20 with +1 sword", "1.000"])
def test_every_reading_on_offer_rolls(text):
    with pytest.raises(Ambiguous) as question:
        parse(text)
    assert len({parse(reading.spelling).canonical for reading in question.value.readings}) == 2


@pytest.mark.parametrize(
    ("spelling", "faces", "total"),
    [
        ("1d66", (29,), 29),
        ("2d666kh1", (9, 600), 600),
        ("2d6tl4ds1", (1, 6), 4),
        ("1d6!=3", (3, 5), 8),
        ("1d10dh1", (7,), 0),
        ("1d6+1.000", (2,), 3),
        ("2.5", (), 2),
    ],
)
def test_a_stored_spelling_keeps_the_meaning_it_was_sealed_with(spelling, faces, total):
    assert roll(reread(spelling), ScriptedDice(b"", deque(faces))).totals == [total]
