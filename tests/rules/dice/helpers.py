from collections import deque

from rules.dice import ScriptedDice, parse, roll


def rolled(text, *faces, **options):
    """Roll with exactly these faces."""
    script = deque(faces)
    dice = ScriptedDice(b"", script)
    result = roll(parse(text, **options), dice)
    assert [face for _, throw in dice.rolled for face in throw] == list(faces)
    return result
