"""Where faces come from."""

from collections import deque
from functools import cache
from hashlib import blake2s, shake_256
from struct import unpack
from typing import TypeAlias

from rules.dice.limits import MAX_THROWS
from rules.errors import RuleError
from rules.message import _, decimal

Drawn: TypeAlias = bytes | tuple[int, ...]
"""Faces that cannot be changed, and so can be shared."""


class Dice:
    """Unbiased faces drawn from a secret seed, so that a retried move rolls the same.

    A move has one of these, so `budget` counts all that it rolls, for however many characters.
    """

    __slots__ = ("_block", "_left", "_seed", "_tokens", "rolled")

    def __init__(self, seed: bytes, budget: float = MAX_THROWS) -> None:
        self._seed = seed
        self._left = budget
        self._block = b""
        self._tokens = 0
        self.rolled: list[tuple[int, Drawn]] = []
        """Every throw so far, as (sides, faces)."""

    def roll(self, count: int, sides: int) -> list[int]:
        return [*self.draw(count, sides)]

    def draw(self, count: int, sides: int) -> Drawn:
        """As `roll`, for whoever only reads the faces."""
        self._left -= count
        if self._left < 0:
            raise RuleError(
                _(
                    "All together, that rolls over {most} dice. "
                    "Use fewer dice, or roll for fewer at once.",
                    most=decimal(MAX_THROWS),
                )
            )
        faces = self._faces(count, sides)
        self.rolled.append((sides, faces))
        return faces

    def die(self, sides: int) -> int:
        return self.draw(1, sides)[0]

    def token(self, digits: int) -> str:
        """An even number of unguessable hex digits, for an id or a salt."""
        # Tokens have their own stream: a public id must not betray how many dice exploded.
        self._tokens += 1
        return shake_256(b"token %d %b" % (self._tokens, self._seed)).hexdigest(digits // 2)

    def _faces(self, count: int, sides: int) -> Drawn:
        if sides > 255:
            return self._wide_faces(count, sides)
        faces, (table, unfair) = b"", _byte_faces(sides)
        while len(faces) < count:
            self._block = blake2s(self._block + self._seed).digest()
            faces += self._block.translate(table, unfair)
        return faces[:count]

    def _wide_faces(self, count: int, sides: int) -> Drawn:
        """A face for each eight bytes, but for those that would favour low faces."""
        faces: list[int] = []
        fair = 2**64 // sides * sides
        while len(faces) < count:
            self._block = blake2s(self._block + self._seed).digest()
            faces += [word % sides + 1 for word in unpack(">4Q", self._block) if word < fair]
        return tuple(faces[:count])


@cache
def _byte_faces(sides: int) -> tuple[bytes, bytes]:
    """The face for each byte, and the bytes to reject because they would favour low faces."""
    return bytes(byte % sides + 1 for byte in range(256)), bytes(range(256 // sides * sides, 256))


class ScriptedDice(Dice):
    """Takes faces from a queue while it lasts: for practice, and to replay a sealed roll."""

    def __init__(self, seed: bytes, script: deque[int]) -> None:
        super().__init__(seed)
        self._script = script

    def _faces(self, count: int, sides: int) -> Drawn:
        faces = [self._script.popleft() for _die in range(min(count, len(self._script)))]
        if wrong := [face for face in faces if not 1 <= face <= sides]:
            raise RuleError(
                _("The queued face {face} is not on a d{sides}.", face=wrong[0], sides=sides)
            )
        return (*faces, *super()._faces(count - len(faces), sides))
