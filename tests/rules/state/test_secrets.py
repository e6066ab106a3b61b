from hashlib import sha256

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.dice import Dice, parse, render, roll
from rules.errors import RuleError
from rules.state.secrets import Secret, Show, read_line

NOTATIONS = [
    "3d8",
    "4dF.1-d4*2*d6 [fire] # two words",
    "6 4d6k3; d20+5 adv >= 15 hit",
    "3d6oddf1",
    "{4d6+3d8}k4",
    "(d4)d(d6+1)!!",
    "5d10ro<=2!>=9t8 + max(1, d4)^2",
]
COPIES = {
    "as printed": lambda line: f"-# `{line}`\n-# Seal 1 of 1:",
    "in a code block": lambda line: f"```\r\n{line}\r\n```",
    "shouted": str.upper,
    "in lower case": str.lower,
    "wrapped": lambda line: line.replace(" ", " \n"),
    "from a phone": lambda line: "\ufeff" + line.replace("-", "–").replace(" ", "\u00a0") + ".",
    "with spaced faces": lambda line: " ".join(
        part.replace(",", ", ") if n == 3 else part for n, part in enumerate(line.split())
    ),
    "escaped": lambda line: line.replace("*", "\\*"),
    "in a shell command": lambda line: f"printf %s '{line}' | sha256sum",
}
quick = settings(max_examples=200, derandomize=True, deadline=None, database=None)


def sealed(notation, seed=b""):
    dice, request = Dice(seed), parse(notation)
    rolled = roll(request, dice)
    faces = tuple(face for _, thrown in dice.rolled for face in thrown)
    fields = dice.token(16), request.canonical, faces, dice.token(32)
    return Secret(*fields, 1, 1, Show.SEALED, 1, label=request.spelling), rolled


def test_a_seal_is_the_hash_of_its_line():
    secret = Secret("a1", "3d8", (8, 8, 1), "0" * 32, 1, 1, Show.SEALED, 1)
    assert secret.seal == sha256(b"undercup-seal-1 a1 3d8 8,8,1 " + b"0" * 32).hexdigest()


@quick
@given(st.sampled_from(NOTATIONS), st.binary(max_size=4))
def test_a_replay_is_the_roll_that_was_sealed(notation, seed):
    secret, rolled = sealed(notation, seed)
    assert render(secret.replay()) == render(rolled)


@pytest.mark.parametrize("copy", COPIES)
def test_a_line_survives_copying(copy):
    for notation in NOTATIONS:
        secret, _ = sealed(notation)
        read = read_line(COPIES[copy](f"{secret.line}") + f" {secret.seal}")
        assert (read.line, read.id, read.seal) == (secret.line, secret.id, secret.seal)


@quick
@given(st.sampled_from(NOTATIONS), st.integers(0, 150), st.integers(0, 3), st.text(max_size=4))
def test_a_mangled_line_is_refused_or_read_as_what_it_says(notation, at, cut, noise):
    line = sealed(notation)[0].line
    at %= len(line)
    try:
        read = read_line(line[:at] + noise + line[at + cut :])
    except RuleError:
        return
    assert read_line(read.line) == read
    assert not {"`", "\n"} & set(read.line)
    read.line.encode()


def test_no_changed_digit_goes_unnoticed():
    line = sealed(NOTATIONS[2])[0].line
    start = len("undercup-seal-1")
    for at in (at for at in range(start, len(line)) if line[at].isdigit()):
        forged = f"{line[:at]}{(int(line[at]) + 1) % 10}{line[at + 1 :]}"
        assert read_line(forged).line == forged
