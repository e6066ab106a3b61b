from collections import Counter, deque

import pytest

from rules.dice import Dice, ScriptedDice
from rules.message import Message
from rules.systems import parse


def scripted(*faces):
    return ScriptedDice(b"", deque(faces))


def rolled(text, *faces):
    roll = parse(text).roll(scripted(*faces))
    assert roll.faces == list(faces)
    return roll


def step(roll, name):
    return next(one for one in roll.steps if one.id == name)


def by_id(odds):
    flags = {f"+{flag.id}": chance for flag, chance in odds.flags.items()}
    return {outcome.id: chance for outcome, chance in odds.outcomes.items()} | flags


def templates(text):
    """The id of every message in a text."""
    inner = text.args.values() if isinstance(text, Message) else getattr(text, "parts", ())
    found = [text.id] if isinstance(text, Message) else []
    return found + [one for part in inner for one in templates(part)]


class TooRareError(Exception):
    """Explosions never end, so the rarest are not followed."""


class Counting(Dice):
    """Follows a list of (face, sides), and lengthens it with 1s."""

    def __init__(self, path):
        super().__init__(b"")
        self.path, self.at, self.chance = path, 0, 1.0

    def _faces(self, count, sides):
        if self.chance < 1e-5:
            raise TooRareError
        self.path += [(1, sides)] * (self.at + count - len(self.path))
        self.at += count
        self.chance /= sides**count
        return tuple(face for face, _ in self.path[self.at - count : self.at])


def assert_as_brute_force(odds, throw):
    """Really throws every sequence of faces."""
    found, path, unexplored = Counter(), [], 0.0
    while True:
        dice = Counting(path)
        try:
            roll = throw(dice)
        except TooRareError:
            unexplored += dice.chance
        else:
            for name in [roll.outcome.id, *(f"+{flag.id}" for flag in roll.flags)]:
                found[name] += dice.chance
        while path and path[-1][0] == path[-1][1]:
            path.pop()
        if not path:
            break
        path[-1] = path[-1][0] + 1, path[-1][1]
    assert unexplored < 2e-3
    assert by_id(odds) == pytest.approx(dict(found), abs=unexplored + 1e-12)
