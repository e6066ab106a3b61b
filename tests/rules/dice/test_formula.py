from collections import Counter, deque
from contextlib import suppress
from itertools import product
from random import Random

import pytest

from rules.dice import Dice, ScriptedDice
from rules.dice.formula import Formula, Named
from rules.errors import RuleError
from tests.rules.refusals import refused

NAMES = {"armor": Named(-9, 99), "potency": Named(1, 6), "msr_die": Named(2, 20)}


def filled(text, rolls="freely", **values):
    values = {"armor": 3, "potency": 2, "msr_die": 6} | values
    return Formula(text, NAMES, rolls).given(values.__getitem__)


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("armor", [], 3),
        ("10 – Armor", [], 7),
        ("armor/2 + armor/2", [], 3),
        ("7 // potency + 9 // max(1, armor)", [], 6),
        ("5 - armor/2", [], 3),
        ("d20 + d(MSR die) + armor", [11, 6], 20),
        ("(potency)d(msr_die) - armor", [5, 6], 8),
        ("(potency - 5)d6 + 1", [], 1),
        ("2d20kh1 - d4 + max(armor, 5)", [3, 17, 2], 20),
        ("d6/2 + armor/2", [3], 3),
        ("(potency > 1) * 4", [], 4),
    ],
)
def test_a_formula_comes_to_what_it_says(text, faces, total):
    script = deque(faces)
    assert filled(text).roll(ScriptedDice(b"", script)).total == total
    assert not script


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("d20 + armour", "is no name"),
        ("armour", "is no name"),
        ("d20 + armor luck", "is no name"),
        ("potency d6", "is missing"),
        ("2 potency", "one sum"),
        ("d6; d6", "one sum"),
        ("d20 + armor vs 10", "one sum"),
        ("10 / armor", "divide by zero"),
        ("(armor)d6", "could roll over"),
        ("d(armor)", "sides"),
        ("(d4)d6", "cannot be rolled"),
        ("d(msr_die)r<=2", "too often"),
        ("2^armor", "powers"),
        ("sqrt(armor)", "square root"),
        ("+".join(["armor"] * 20), "characters long"),
    ],
)
def test_what_could_fail_in_play_is_refused(text, why):
    with refused(why):
        filled(text)


def test_dice_are_refused_where_they_have_no_place():
    with refused("takes no dice"):
        filled("armor + d4", "never")
    with refused("those odds in time"):
        filled("40d100kh20", "with odds")


def test_the_odds_count_every_throw():
    ways = Counter(max(a, b) - c for a, b, c in product(range(1, 7), range(1, 7), range(1, 5)))
    assert dict(filled("(potency)d(msr_die)kh1 - d4 + armor", "with odds").ways) == ways


def test_an_accepted_formula_never_fails_and_stays_in_its_span():
    random, accepted = Random(1), 0
    atoms = [*NAMES, "0", "7", "d6", "2d6!", "4dF", "3d10>7f1", "(potency)d(msr_die)kl1", "2d4mi3"]
    shapes = [f"{{}} {op} {{}}" for op in ("+", "-", "*", "/", "//", "%")]
    shapes += ["({} + {})", "max({}, {})", "abs({} - {})", "(min({}, 4))d(max(1, min({}, 8)))"]

    def made(depth):
        if not depth:
            return random.choice(atoms)
        return random.choice(shapes).format(made(depth - 1), made(random.randrange(depth)))

    for _try in range(200):
        formula = None
        with suppress(RuleError):
            formula = Formula(made(2), NAMES, "freely")
        for value in (-500, 0, 3, 500) if formula else ():
            given = formula.given(lambda _name, value=value: value)
            assert given.span[0] <= given.roll(Dice(random.randbytes(4))).total <= given.span[1]
            accepted += 1
    assert accepted > 200
