import re
import subprocess
import sys
from io import BytesIO

import pytest
from PIL import Image, ImageColor

from bot import art
from bot.art import Bar, Mark, Target, Tint, Tone
from bot.art.bins import MAX_BARS, bins
from bot.art.charts import MISS


def even(totals):
    return dict.fromkeys(totals, 1 / len(totals))


def area(png, colour):
    counts = {rgb: count for count, rgb in Image.open(BytesIO(png)).getcolors(100_000)}
    return counts.get(ImageColor.getrgb(colour), 0)


def test_every_name_is_one_that_discord_takes_for_a_face_of_its_own():
    names = art.names()
    assert all(re.fullmatch(r"[a-z0-9_]{2,32}", name) for name in names)
    alike = len(names) - len(set(map(art.fingerprint, names)))
    assert alike == 1  # 10 on a d10, and on the tens die


def test_a_die_gets_the_nearest_picture_or_none():
    assert art.die(20, 17) == "d20_17"
    assert art.die(8, None) == "d8_covered"
    assert art.die(20, 20, Mark.CRITICAL) == "d20_20_crit"
    assert art.die(20, 19, Mark.CRITICAL) == "d20_19_hit"
    assert art.die(10, 7, Mark.COUNTS, Tint.WINE) == "d10_7_wine"
    assert art.die(10, 7, Mark.DROPPED, Tint.WINE) == "d10_7_out"
    assert art.die(4, 2, tint=Tint.WINE) == "d4_2"
    assert art.percentile(47) == ("d100_40", "d10_7")
    assert art.percentile(100) == ("d100_00", "d100_0")
    assert art.narrative("boost", ["success", "advantage"]) == "boost_as"
    assert art.fate(-1) == "df_minus"
    missing = art.die(7, 1), art.die(6, 7), art.die(100, 40), art.fate(2), art.percentile(0)
    assert set(missing) == {None}


def test_faces_are_drawn_apart():
    names = [name for name in art.names() if not re.match(r"d\d+_\d", name) or "d20_1_" in name]
    pictures = set(map(art.png, names))
    assert len(pictures) == len(names)
    assert {Image.open(BytesIO(png)).size for png in pictures} == {(128, 128)}


def test_naming_dice_does_not_load_pillow():
    code = "import sys, bot.art; bot.art.names(); print('PIL' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b"False"


@pytest.mark.parametrize(
    "totals", [[7], range(-4, 5), range(1, 101), range(10, 70, 10), [1, 2, 10**12], range(999)]
)
def test_each_likely_total_is_in_one_bar(totals):
    bars = bins([even(totals)])
    assert len(bars) <= MAX_BARS
    assert all(sum(total in bar for bar in bars) == 1 for total in totals)


@pytest.mark.parametrize(("sides", "least"), [(20, 16), (100, 76)])
def test_the_green_share_of_a_chart_is_the_chance(sides, least):
    png = art.totals_chart(even(range(1, sides + 1)), Target("", lambda total: total >= least))
    green, grey = area(png, Tone.GOOD), area(png, MISS)
    assert green / (green + grey) == pytest.approx(0.25, abs=0.01)


def test_versus_shows_both_rolls():
    png = art.versus_chart(("", even([1, 2])), ("", even([2, 3])))
    assert area(png, Tone.NEUTRAL) == pytest.approx(area(png, Tone.MIXED), rel=0.02)
    assert area(png, Tone.NEUTRAL) > 10_000


def test_outcomes_are_as_long_as_they_are_likely_and_keep_their_accents():
    def chart(label):
        return art.outcomes_chart([Bar(label, 0.75, Tone.GOOD), Bar("", 0.25, Tone.BAD)], str)

    png = chart("Éxito")
    assert area(png, Tone.GOOD) / area(png, Tone.BAD) == pytest.approx(3, rel=0.03)
    assert png != chart("Exito")
