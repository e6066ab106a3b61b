"""What 0.1.0 stored or posted as English words still means the same."""

import json

import pytest
from pydantic import TypeAdapter

from rules.moves.goals import Ruling
from rules.moves.retirement import Option
from rules.state.character import Status
from rules.state.documents import load

BLANK = {"kind": "blank"}
GOAL = {"id": "g", "name": "Gem", "difficulty": 1}


def scene(**fields):
    return load("scene:1", 1, json.dumps({"channel": 1, "state": BLANK, **fields}))


@pytest.mark.parametrize(
    ("was", "status"),
    [
        ("in a Blaze Of Glory", Status.BLAZING),
        ("in Fate's hands", Status.IN_FATES_HANDS),
        ("retiring at the scene's end", Status.RETIRING),
        ("exited", Status.EXITED),
    ],
)
def test_a_status(was, status):
    fields = {"id": "pc.1", "name": "Mira", "sheet": {"kind": "freeform.sheet"}, "status": was}
    assert load("character:pc.1", 1, json.dumps(fields)).status is status


@pytest.mark.parametrize(("was", "name"), [("The conflict", ""), ("The Vault", "The Vault")])
def test_only_the_default_name_of_a_conflict_goes(was, name):
    assert scene(conflict={"id": "c", "name": was, "state": BLANK}).conflict.name == name


def test_prompts_and_goals_keep_what_they_said():
    asked = {"kind": "retirement.permission", "concerns": "pc.1", "option": "Exit The Scene"}
    verdict = {"kind": "goal.verdict", "concerns": "pc.1", "goal": GOAL, "roll": "9 on 2d6"}
    now = scene(prompts=[asked, verdict], goals=[GOAL | {"achieved_by": "Mira", "outcome": "Ours"}])
    assert (now.prompts[0].option, now.prompts[1].roll) == (Option.EXIT, "9 on 2d6")
    assert (now.goals[0].achieved_by, now.goals[0].outcome) == ("Mira", "Ours")


@pytest.mark.parametrize(
    ("kind", "posted"),
    [
        (Option, ["Leave It To Fate", "Exit The Scene", "Blaze Of Glory"]),
        (Ruling, ["Status quo", "Still possible", "Outcome"]),
    ],
)
def test_a_posted_buttons_argument(kind, posted):
    assert TypeAdapter(list[kind]).validate_python(posted) == list(kind)
