import pytest
from discord.shard import SessionStartLimits

from bot.cli.connection import login_delay

DAY = 86_400


def limits(remaining, seconds):
    return SessionStartLimits(
        total=1000, remaining=remaining, reset_after=seconds * 1000, max_concurrency=1
    )


def test_ordinary_restarts_do_not_wait():
    assert login_delay(limits(520, DAY), shards=16) == 0


@pytest.mark.parametrize("shards", [1, 3, 64])
@pytest.mark.parametrize("seconds_to_crash", [1, 60])
def test_a_day_of_crashes_leaves_the_last_tenth_of_the_logins(shards, seconds_to_crash):
    remaining, now = 1000, 0
    while (now := now + login_delay(limits(remaining, DAY - now), shards)) < DAY - 0.001:
        remaining -= shards
        now += seconds_to_crash
    assert 100 <= remaining < 500
