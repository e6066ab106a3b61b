"""What 0.1.0 stored as words still opens."""

import json
from pathlib import Path

import pytest
from pydantic import TypeAdapter

from rules.games.astro_inferno.activation import Buy, Final
from rules.games.astro_inferno.ending import Situation
from rules.state import documents

EXPORT = Path(__file__).parents[3] / "fixtures" / "0.1.0" / "astro-inferno.json"


@pytest.fixture
def scene():
    return json.loads(EXPORT.read_text(encoding="utf-8"))["state"]["scenes"][0]


def opened(scene):
    return documents.load("scene:1", 1, json.dumps(scene)).prompts


def test_the_points_spent_on_the_ending_keep_their_meaning(scene):
    scene["prompts"][0]["spent"] = [["damage", 1], ["the conflict ends", 7]]
    held, ending = opened(scene)
    assert held.spent == ((Buy.DAMAGE, 1), (Final.ENDING, 7))
    assert (held.check.name, ending.purchase.name) == ("bo", "bo")


@pytest.mark.parametrize(
    ("was", "now"), [("", ""), ("strained, was failure", "The same die, strained, was failure")]
)
def test_an_end_roll_keeps_its_ruling_and_its_history(scene, was, now):
    held, ending = scene["prompts"]
    terms = {"foe": "Imp", "mortality": 3, "damage": 0, "extra": 5, "rivals": 0, "secret": False}
    scene["prompts"] = [
        {
            "kind": "astro-inferno.end-roll",
            "id": ending["id"],
            "purchase": ending["purchase"],
            "terms": terms,
            "situation": "Advantage",
            "check": held["check"],
            "was": was,
        }
    ]
    (rolled,) = opened(scene)
    assert (rolled.situation, rolled.terms.foe, rolled.was) == (Situation.ADVANTAGE, "Imp", now)


def test_a_posted_ruling_button_is_still_read():
    read = TypeAdapter(Situation).validate_python
    assert [read(word) for word in ("Advantage", "Neither", "Disadvantage")] == list(Situation)
    with pytest.raises(ValueError, match="Input should be"):
        read("Sideways")
