import pytest

from rules.dice import Dice, parse, render, roll
from tests.rules.dice.helpers import rolled


@pytest.mark.parametrize(
    ("text", "faces", "shown"),
    [
        ("d20+5 adv", [3, 20], "**25** · critical · 2d20kh1 (~~`3`~~, **`20`**) + 5"),
        ("2d6 >= 7", [1, 4], "**5** · **Failure** by 2 · 2d6 (`1`, `4`) ≥ 7"),
        ("d6+2*3", [4], "**10** · 1d6 (`4`) + (2 × 3)"),
        ("3dF", [1, 2, 3], "**0** · 3dF (`−`, `0`, `+`)"),
        ("3d6sd", [2, 6, 4], "**12** · 3d6sd (`6`, `4`, `2`)"),
        ("d6rr1", [1, 1, 1, 1, 1, 5], "**5** · 1d6rr1 (1→1→1→…→`5`)"),
        ("10/3", [], "**3** · 10 ÷ 3 · 3.33… → 3"),
        ("{2d6kh1,d8}kh1", [1, 2, 8], "**8** · {~~2d6kh1 (`1`, `2`)~~, 1d8 (`8`)}kh1"),
        ("d6 [fire]", [2], "**2** · 1d6 (`2`) [FIRE]"),
        ("d6 hit; d8 harm", [2, 3], "**2** HIT · 1d6 (`2`)\n**3** HARM · 1d8 (`3`)"),
    ],
)
def test_markdown_with_users_words_escaped(text, faces, shown):
    assert render(rolled(text, *faces), escape=str.upper) == shown


@pytest.mark.parametrize("budget", [1800, 900, 400, 130])
def test_dice_are_abridged_and_every_total_is_shown(budget):
    result = roll(parse("20 500d100"), Dice(b""))
    text = render(result, escape=str, budget=budget)
    assert len(text) <= budget
    assert all(str(total) in text for total in result.totals)


def test_abridged_dice_are_counted():
    assert render(rolled("40d6", *[2] * 40), budget=40) == "80 · 40d6 (2, 2, 2, 2, … 36 more)"


def test_the_default_budget_fits_the_longest_totals():
    result = roll(parse("100#-1000000*1000000000 >= 1"), Dice(b""))
    text = render(result, escape=str)
    assert len(text) <= 1800
    assert text.count("-1000000000000000") == 100
