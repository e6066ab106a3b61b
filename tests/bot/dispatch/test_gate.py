from bot.dispatch import gate
from bot.dispatch.gate import Allowance


def spent(allowance, now, tries=100):
    return sum(allowance.spend(1, now) for _ in range(tries))


def test_an_allowance_takes_a_burst_and_then_refills_at_its_rate():
    allowance = Allowance(burst=20, per_second=4)
    assert [spent(allowance, now) for now in (0, 0, 1, 3, 1000)] == [20, 0, 4, 8, 20]
    assert allowance.spend(2, 1000)


def test_tidying_forgives_nothing_and_a_clock_set_back_locks_nobody_out():
    allowance = Allowance(burst=20, per_second=4)
    spent(allowance, 5000)
    allowance.tidy(5000)
    assert [spent(allowance, now) for now in (5000, 1400, 1401)] == [0, 0, 4]


async def test_past_the_bound_on_unfinished_work_players_are_asked_to_try_again(table, monkeypatch):
    monkeypatch.setattr(gate, "UNFINISHED_LIMIT", 2)
    out = await table.together(*(f"{name}: /roll dice:d1" for name in ("ana", "bo", "cy")))
    assert out.count(" rolls 1") == 2
    assert "[only cy] The bot is too busy" in out
    assert "cy rolls 1" in await table.play("cy: /roll dice:d1")
