"""A Multiattack's first sentence, as routines of the creature's own actions."""

import re
from collections.abc import Sequence

from rules.sheets.d20.actions import Action, Step
from rules.sheets.d20.words import any_of

_COUNTS = {
    word: count
    for count, words in enumerate(
        ("one once", "two twice", "three thrice", "four", "five", "six", "seven", "eight"), 1
    )
    for word in (*words.split(), str(count))
}
_COUNT = any_of(_COUNTS)


def routines(text: str, actions: Sequence[Action]) -> tuple[list[tuple[Step, ...]], bool]:
    """With whether that is all it says. What may replace an attack is left to the GM."""
    sentences = [s for s in text.lower().split(". ") if "replace" not in s]
    main = [s for s in sentences if re.search(r"\b(makes?|attacks)\b", s)][:1]
    if not main or "as many" in main[0] or not actions:
        return [], False
    names = {re.sub("s$", "", action.name.lower()): action.name for action in actions}
    attacks = [action for action in actions if action.bonus is not None]
    # In `two attacks: one with its bite and…`, the first number is only the sum.
    sentence = re.sub(r"^.*?attacks(?::|,| -) ?(?=" + _COUNT + r"\b)", "", main[0])
    found = [
        _steps(way.partition(" if ")[0], names, attacks)
        for way in re.split(rf",? or (?=it |makes |uses |{_COUNT} )", sentence)
    ]
    whole = all(found) and len(sentences) == 1 and not re.search(r"\bif (?!available)", sentence)
    return [steps for steps in found if steps], whole


def _steps(text: str, names: dict[str, str], attacks: list[Action]) -> tuple[Step, ...]:
    name = re.compile(rf"\b({any_of(map(re.escape, names))})(?:e?s)?\b")
    steps = []
    text = re.sub(r"^the .*?(?=\b(?:makes?|uses|can|attacks)\b)", "", text)
    for clause in re.split(
        rf"(?:,? and|,) (?=(?:it |can |then )*(?:{_COUNT}|uses?|makes)\b)", text
    ):
        of = tuple(dict.fromkeys(names[found] for found in name.findall(clause)))
        count = re.search(rf"\b{_COUNT}\b", clause)
        if not of and (
            bare := re.search(rf"{_COUNT} (melee |ranged )?(?:weapon )?attacks$", clause.strip("."))
        ):
            fits = (
                a
                for a in attacks
                if not bare[1] or (bare[1] == "ranged ") == ("ranged" in a.traits)
            )
            of = tuple(attack.name for attack in fits)
        if not of:
            return ()
        steps.append(Step(of=of, count=_COUNTS[count[0]] if count else 1))
    return tuple(steps)
