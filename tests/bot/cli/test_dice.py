import json
import subprocess
import sys

import pytest

from bot.cli.dice import odds, roll
from rules.errors import RuleError
from tests.wire.process import UNDERCUP


def test_roll_prints_the_label_and_each_result(capsys):
    assert roll("2d1+3 to hit", 2, as_json=False) == 0
    assert capsys.readouterr().out == "to hit\n" + "5 · 2d1 (1, 1) + 3\n" * 2


def test_json_is_all_that_is_on_standard_output(capsys):
    assert roll("2#1d6r1 fire", 500, as_json=True) == 0
    out, err = capsys.readouterr()
    totals = json.loads(out)["totals"]
    assert (len(totals), set(totals)) == (1000, {2, 3, 4, 5, 6})
    assert "ro1" in err


def test_each_run_has_new_dice(capsys):
    roll("d1000000", 5, as_json=True)
    roll("d1000000", 5, as_json=True)
    first, second = capsys.readouterr().out.splitlines()
    assert first != second


def test_odds_as_json(capsys):
    assert odds("d2 >= 2", "1", as_json=True) == 0
    assert json.loads(capsys.readouterr().out) == {
        "mean": 1.5,
        "spread": 0.5,
        "exact": True,
        "chance": 0.5,
        "versus": {"win": 0.5, "tie": 0.5, "lose": 0},
        "distribution": {"1": 0.5, "2": 0.5},
    }


@pytest.mark.parametrize(
    "command",
    [
        lambda text: roll(text, 1, as_json=True),
        lambda text: odds(text, None, as_json=True),
        lambda text: odds("d6", text, as_json=False),
    ],
)
@pytest.mark.parametrize(("text", "said"), [("2d6+?", "2d6+?\n    ^"), ("2d6ro<2", "2d6ro<=2")])
def test_bad_or_ambiguous_notation_exits_2(command, text, said, capsys):
    assert command(text) == 2
    out, err = capsys.readouterr()
    assert not out
    assert said in err


@pytest.mark.parametrize("times", [0, -1, 1_000_001])
def test_times_has_limits(times):
    with pytest.raises(RuleError, match="--times"):
        roll("d6", times, as_json=True)


def test_nothing_heavy_is_imported():
    script = (
        "import sys; from bot.cli.dice import odds, roll;"
        "roll('d6', 1, True); odds('4d6kh3', None, True);"
        "print({'discord', 'pydantic', 'sqlalchemy', 'icepool'} & set(sys.modules))"
    )
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert run.stdout.splitlines()[-1] == "set()"


def test_an_expression_needs_no_quotes():
    command = [UNDERCUP, "roll", "2d1", "+", "3", "to", "hit", "--json"]
    assert json.loads(subprocess.check_output(command)) == {"totals": [5]}


def test_a_reader_that_stops_early_gets_no_traceback():
    command, pipe = [UNDERCUP, "roll", "d6", "--times", "100000"], subprocess.PIPE
    with subprocess.Popen(command, stdout=pipe, stderr=pipe) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


def test_a_systems_json_adds_outcomes(capsys):
    assert odds("blades 2", None, as_json=True) == 0
    found = json.loads(capsys.readouterr().out)
    ways = {"critical": 1, "success": 10, "partial": 16, "failure": 9}
    assert found["outcomes"] == pytest.approx({id: n / 36 for id, n in ways.items()})
    assert found["mean"] == pytest.approx(161 / 36)
    assert roll("2#fitd1", 200, as_json=True) == 0
    made = json.loads(capsys.readouterr().out)
    verdicts = ["failure"] * 3 + ["partial"] * 2 + ["success"]
    assert made["outcomes"] == [verdicts[total - 1] for total in made["totals"]]
    assert len(made["totals"]) == 400


def test_a_systems_mean_counts_every_explosion(capsys):
    odds("savage d4 extra", None, as_json=True)
    assert json.loads(capsys.readouterr().out)["mean"] == pytest.approx(10 / 3)


def test_a_systems_mistake_exits_2_with_its_usage(capsys):
    assert roll("blades", 1, as_json=False) == 2
    assert "blades DICE [resist]" in capsys.readouterr().err


def test_a_games_name_exits_2_with_its_id(capsys):
    assert roll("vampire 5", 1, as_json=False) == 2
    assert "v5 5" in capsys.readouterr().err


def test_dice_that_are_taken_away_are_no_option():
    command = [UNDERCUP, "roll", "3d1", "-2d1", "--json"]
    assert json.loads(subprocess.check_output(command))["totals"] == [1]
