"""Where faces come from."""

from collections import deque
from hashlib import shake_256

from rules.errors import RuleError


class Dice:
    """Unbiased faces drawn from a secret seed, so that a retried move rolls the same."""

    def __init__(self, seed: bytes) -> None:
        self._seed = seed
        self._draws = 0
        self.rolled: list[tuple[int, list[int]]] = []
        """Every throw so far, as (sides, faces)."""

    def roll(self, count: int, sides: int) -> list[int]:
        faces = self._faces(count, sides)
        self.rolled.append((sides, faces))
        return faces[:]

    def die(self, sides: int) -> int:
        return self.roll(1, sides)[0]

    def token(self, digits: int) -> str:
        """An even number of unguessable hex digits, for an id or a salt."""
        return self._bytes(digits // 2).hex()

    def _faces(self, count: int, sides: int) -> list[int]:
        width = (sides.bit_length() + 7) // 8
        limit = 256**width // sides * sides
        faces: list[int] = []
        while len(faces) < count:
            value = int.from_bytes(self._bytes(width))
            if value < limit:
                faces.append(value % sides + 1)
        return faces

    def _bytes(self, size: int) -> bytes:
        self._draws += 1
        return shake_256(self._seed + self._draws.to_bytes(8)).digest(size)


class ScriptedDice(Dice):
    """Takes faces from a queue while it lasts: for practice, and to replay a sealed roll."""

    def __init__(self, seed: bytes, script: deque[int]) -> None:
        super().__init__(seed)
        self._script = script

    def _faces(self, count: int, sides: int) -> list[int]:
        faces = [self._script.popleft() for _ in range(min(count, len(self._script)))]
        if wrong := [face for face in faces if not 1 <= face <= sides]:
            raise RuleError(f"The queued face {wrong[0]} is not on a d{sides}.")
        return faces + super()._faces(count - len(faces), sides)
