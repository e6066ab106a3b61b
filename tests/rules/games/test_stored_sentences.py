"""A roll that waits keeps its terms: as sentences now, and as plain words from 0.1.0."""

from rules.games.anima_prime.orders import Roll
from rules.games.flagstone.attempts import Attempt, Typed, prepare
from rules.games.flagstone.stats import Stats
from tests.rules.refusals import says


def test_a_flagstone_attempt_reads_back():
    attempt = prepare(Stats(), Typed(loadout="C"), {})
    assert says(attempt.typed[0], "typed {typed}, sheet {on_sheet}", on_sheet="E")
    assert Attempt.model_validate_json(attempt.model_dump_json()) == attempt
    words = {"terms": [["loadout", 3]], "typed": ["typed loadout C, sheet E"]}
    old = Attempt.model_validate(attempt.model_dump(mode="json") | words)
    assert (old.terms, old.typed) == ((("loadout", 3),), ("typed loadout C, sheet E",))


def test_an_anima_prime_roll_reads_back():
    old = {"deed": "strike", "spent": 2, "terms": [[2, "strike"]], "remarks": ["out of turn"]}
    roll = Roll.model_validate(old)
    assert (roll.size, roll.remarks) == (2, ("out of turn",))
    roll = roll.evolve(terms=[(2, roll.deed.label)])
    assert Roll.model_validate_json(roll.model_dump_json()) == roll
