"""What a sheet says of a pool, and what becomes of the part that is spent."""

import re
from collections.abc import Callable
from typing import NamedTuple

from rules.errors import RuleError
from rules.message import Text, _
from rules.sheets.entry import Entry

_PART = re.compile(r"(?:(max|current)(?:imum)?[ _])?(.+?)(?:[ _](max)(?:imum)?)?", re.I | re.A)


class Gauge(NamedTuple):
    now: int
    most: int
    least: int = 0

    def __str__(self) -> str:
        return f"{self.now}/{self.most}"


def said_twice(name: str, first: Text, second: Text) -> RuleError:
    return RuleError(
        _("{name} is there twice, as {first} and {second}.", name=name, first=first, second=second)
    )


def pool_and_part(name: str) -> tuple[str, str]:
    """`max hp` is the `max` of `hp`. The part may also be `current`, or blank."""
    found = _PART.fullmatch(name)
    return (found[2], (found[1] or found[3] or "").lower()) if found else (name, "")


def filled(name: str, was: Gauge, entries: list[Entry], is_size: Callable[[int], bool]) -> Gauge:
    """What was spent stays spent, unless an entry gives the current value."""
    said: list[tuple[str, int]] = []
    for entry in entries:
        part = pool_and_part(entry.name)[1]
        if len(entry.numbers) == 2 and not part:
            said += zip(("current", "max"), entry.numbers, strict=True)
        else:
            said.append((part, entry.whole()))
    sized = any(part == "max" for part, _unused in said)
    given: dict[str, int] = {}
    for part, number in said:
        part = part or ("max" if is_size(number) and not sized else "current")
        if given.setdefault(part, number) != number:
            raise said_twice(name, given[part], number)
    most = given.get("max", was.most or given.get("current", 0))
    # A smaller pool fells nobody who was on their feet.
    kept = max(most - (was.most - was.now), min(was.now, 1, most), was.least)
    now = given.get("current", kept)
    if min(now, most) < was.least or most < 0:
        raise RuleError(
            _("{name} has to stop at {least}.", name=name, least=0 if most < 0 else was.least)
        )
    if now > most:
        raise RuleError(
            _("{name} {now}/{most} is over its maximum.", name=name, now=now, most=most)
        )
    return Gauge(now, most, was.least)
