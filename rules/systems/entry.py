"""From text to a request, and from stored faces back to a roll."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from rules.dice import Dice, ScriptedDice
from rules.errors import RuleError
from rules.message import _
from rules.systems.statement import Step, UsageError
from rules.systems.system import Request, Roll

# Most rolls start like this, and need not load the library. `8d6l` and `d6s4` are aliases.
_PLAIN_DICE = re.compile(r"[0-9]*d(?!6l|6s[0-9])[0-9%]", re.IGNORECASE)


def is_plain(text: str) -> bool:
    """Whether its first characters show that it is no system's roll."""
    return bool(_PLAIN_DICE.match(text))


def parse(text: str, numbers: Callable[[str], int | None] | None = None) -> Request | None:
    """The system roll that the text asks for, or None if it names no system.

    `numbers` gives the number that a case-folded name has on a sheet, or None.
    """
    return _read(text, numbers) if numbers else _remembered(text)


def notation(text: str) -> str | None:
    """Plain notation for another bot's name for plain dice, such as `dndstats`, or None."""
    if is_plain(text):
        return None
    from rules.systems.peers import as_notation

    return as_notation(text)


def refuse_game_name(text: str) -> None:
    """For text that is no system's roll: if it starts with a game's name, say which id to use."""
    if is_plain(text):
        return
    from rules.systems.catalog import LIBRARY

    if meant := LIBRARY.meant(text):
        why = _("A roll for {game} starts with {id}.", game=meant.system.title, id=meant.system.id)
        raise UsageError(why, [meant.value])


def canonical(rolls: Sequence[Roll]) -> str:
    """What a seal says was rolled: the request, and the place of each step taken since."""
    request, path = rolls[0].request, "".join(map(str, rolls[0].path))
    repeat = f"{request.times}#" if request.times > 1 else ""
    return repeat + request.canonical + (f"/{path}" if path else "")


def replay(canonical: str, faces: Iterable[int], label: str = "") -> list[Roll]:
    """The rolls that these faces make. They must be all of their faces, and no others."""
    asked, _slash, path = canonical.partition("/")
    thrown, request = list(faces), known(asked, label)
    dice = ScriptedDice(b"", deque(thrown))
    rolls = [_stepped(roll, path, dice) for roll in request.rolls(dice)]
    if [face for roll in rolls for face in roll.faces] != thrown:
        raise RuleError(_("Those faces do not fit that roll."))
    return rolls


def pack(roll: Roll, step: Step) -> str:
    """A roll and one of its steps, in ASCII with no spaces or label, for a button."""
    number = 0
    for sides, face in reversed(roll.thrown):
        number = number * sides + face - 1
    path = "".join(map(str, (*roll.path, roll.steps.index(step))))
    return f"{roll.request.canonical}/{path}/{number:x}"


def unpack(packed: str, label: str = "") -> tuple[Roll, Step]:
    canonical, path, number = packed.split("/")
    dice = _Packed(int(number, 16))
    roll = _stepped(known(canonical, label).roll(dice), path[:-1], dice)
    return roll, roll.steps[int(path[-1])]


def _stepped(roll: Roll, path: str, dice: Dice) -> Roll:
    for place in path:
        roll = roll.take(roll.steps[int(place)], dice)
    return roll


class _Packed(Dice):
    """Faces read from one number, each a digit in the base of its die."""

    def __init__(self, number: int) -> None:
        super().__init__(b"")
        self._number = number

    def _faces(self, count: int, sides: int) -> tuple[int, ...]:
        faces = []
        for _place in range(count):
            self._number, digit = divmod(self._number, sides)
            faces.append(digit + 1)
        return tuple(faces)


def _read(text: str, numbers: Callable[[str], int | None] | None = None) -> Request | None:
    if is_plain(text):
        return None
    from rules.systems.catalog import LIBRARY

    return LIBRARY.parse(text, numbers)


_remembered = lru_cache(maxsize=1024)(_read)


def known(canonical: str, label: str) -> Request:
    if request := parse(canonical):
        return request._replace(label=label)
    raise RuleError(_("That is no roll of a system that Undercup knows."))
