"""Garbled plays: each is read or refused by line, and none breaks the table."""

from random import Random

import pytest

from bot.app import Undercup
from bot.practice.errors import FailedPlayError, MalformedPlayError
from bot.practice.steps import read_play

STEPS = """
    ana: /roll dice:2d6+3 show:me
    gm in #side/Plot: /conflict start game:freeform name:The Pit
    gm in Elsewhere#hall: /campaign gm user:@bo role:Keepers remove:false
    gm: /campaign import file:*.json
    gm: suggest /track hp who:Im
    ana in dm: [Again] [@bo]
    ana: {attempt: Cleave it, points: 3}
    dice: 8,8,1
    expect not: [only ana] goal 14
    wait 3 days
    ana closes dms
    ana leaves
    nickname ana: Ana the Bold
    role Keepers: ana bo
    private #den: gm ana
    category Wilds: #woods #caves
    forum #quests
    archive #side/Plot
""".strip().splitlines()
SCRAPS = [*":#/[]{}@,*\\ \t\x00\ufeffİß²٣🎲", " in ", "dm", "0", "9" * 30, "x" * 200, ""]


def garbled(random):
    step = random.choice(STEPS).strip()
    for _ in range(random.randint(0, 3)):
        start = random.randrange(len(step) + 1)
        scrap = random.choice([*SCRAPS, random.choice(STEPS)[start:]])
        step = step[:start] + scrap + step[start + random.choice([0, 0, 1, 5]) :]
    return step


def test_any_line_is_read_or_refused_by_its_number():
    random, refused = Random("read"), []
    for _ in range(5000):
        try:
            assert [line.number for line in read_play(f"\n{garbled(random)}")] in ([], [2])
        except MalformedPlayError as error:
            refused.append(error.line)
    assert set(refused) == {2}
    assert 500 < len(refused) < 4500


@pytest.mark.parametrize("bot_type", [Undercup])
async def test_no_step_does_worse_than_fail_the_play(table):
    random, failures = Random("run"), []
    for _ in range(400):
        table.dice.clear()
        try:
            await table.play(garbled(random))
        except (MalformedPlayError, FailedPlayError) as error:
            failures.append(str(error))
    assert not [failure for failure in failures if "Traceback" in failure]
    await table.play("dice: 4\nzed in #fresh: /roll d6\nexpect: rolls 4")
