from collections import Counter, deque

import pytest

from rules.dice import Dice, ScriptedDice
from rules.dice.source import _byte_faces
from tests.rules.refusals import refused


def test_a_seed_decides_the_faces():
    assert Dice(b"a").roll(30, 20) == Dice(b"a").roll(30, 20) != Dice(b"b").roll(30, 20)


def test_each_throw_is_new_and_recorded():
    dice = Dice(b"a")
    first, second = dice.roll(20, 6), dice.roll(20, 6)
    assert first != second
    assert [(sides, list(faces)) for sides, faces in dice.rolled] == [(6, first), (6, second)]


def test_every_face_has_the_same_number_of_bytes():
    for sides in range(1, 256):
        faces = Counter(bytes(range(256)).translate(*_byte_faces(sides)))
        assert faces == dict.fromkeys(range(1, sides + 1), 256 // sides)


@pytest.mark.parametrize("sides", [2, 6, 100, 129, 255, 256, 1000])
def test_faces_are_even(sides):
    faces = Counter(Dice(b"even", budget=sides * 200).roll(sides * 200, sides))
    assert sorted(faces) == list(range(1, sides + 1))
    assert faces.total() == sides * 200
    chi_squared = sum((seen - 200) ** 2 / 200 for seen in faces.values())
    assert chi_squared < sides + 5 * (2 * sides) ** 0.5


def test_tokens_say_nothing_about_the_dice():
    quiet, busy = Dice(b"a"), Dice(b"a")
    busy.roll(50, 6)
    tokens = [quiet.token(32), quiet.token(32)]
    assert tokens == [busy.token(32), busy.token(32)]
    assert len(tokens[0]) == 32
    assert tokens[0] != tokens[1]


def test_a_script_is_used_first_and_must_fit_the_die():
    assert ScriptedDice(b"", deque([4, 2])).roll(3, 6)[:2] == [4, 2]
    with refused("is not on a d", face=7, sides=6):
        ScriptedDice(b"", deque([7])).die(6)
