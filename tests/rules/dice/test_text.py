import pytest

from bot.locales import ENGLISH
from rules.dice import Dice, parse, render, roll, working
from rules.message import Thrown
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
        ("d6 [fire]", [2], "**2** · 1d6 (`2`) \\[fire\\]"),
        ("d6 hit; d8 #h*rm", [2, 3], "**2** hit · 1d6 (`2`)\n**3** h\\*rm · 1d8 (`3`)"),
    ],
)
def test_markdown_with_users_words_escaped(text, faces, shown):
    assert ENGLISH.markdown(render(rolled(text, *faces))) == shown


@pytest.mark.parametrize("budget", [1800, 900, 400, 130])
def test_dice_are_abridged_and_every_total_is_shown(budget):
    result = roll(parse("20 500d100"), Dice(b""))
    text = ENGLISH.markdown(render(result, budget=budget))
    assert len(text) <= budget
    assert all(str(total) in text for total in result.totals)


def test_abridged_dice_are_counted():
    text = render(rolled("40d6", *[2] * 40), budget=40, size=lambda text: len(ENGLISH.plain(text)))
    assert ENGLISH.plain(text) == "80 · 40d6 (2, 2, 2, 2, … 36 more)"


@pytest.mark.parametrize(
    ("text", "faces", "dice"),
    [
        ("d20 adv", [3, 20], Thrown(20, (3, 20), (("critical", (1,)), ("dropped", (0,))))),
        ("2dF", [1, 3], Thrown("F", (-1, 1))),
        ("2d6ro1dl1sd", [1, 5, 2], Thrown(6, (5, 2), (("dropped", (1,)),), ((1, "1→"),))),
        ("10000d6", [4] * 10_000, Thrown(6, (4,) * 100)),
    ],
    ids=["marked", "fate", "sorted", "huge"],
)
def test_a_pool_is_one_node_that_knows_its_dice(text, faces, dice):
    parts = working(*rolled(text, *faces).results).parts
    assert [part for part in parts if isinstance(part, Thrown)] == [dice]
    assert len(parts) <= 5


@pytest.mark.parametrize("text", ["7", "0d6", "d20-1+2d4!", "4d6ro1kh3s+2", "3d4i-4dF", "d6+1.5"])
def test_a_plain_sum_reads_as_it_does_in_brackets(text):
    bare, bracketed = (roll(parse(one), Dice(b"")).results[0] for one in (text, f"({text})"))
    assert (
        ENGLISH.markdown(working(bare)).split(" · ")[0]
        == (ENGLISH.markdown(working(bracketed)).split(" · ")[0][1:-1])
    )


def test_the_default_budget_fits_the_longest_totals():
    result = roll(parse("100#-1000000*1000000000 >= 1"), Dice(b""))
    text = ENGLISH.markdown(render(result))
    assert len(text) <= 1800
    assert text.count("−1000000000000000") == 100
