"""The size of an attached file, which is checked before it is fetched."""

from rules.errors import RuleError
from rules.message import _

MIB = 2**20


def require_within(name: str, size: int, limit: int) -> None:
    if size > limit:
        raise RuleError(
            _("{file} is too large: the most is {most} MiB.", file=name, most=limit // MIB)
        )
