"""JSON that someone else wrote: whatever is absent, or of the wrong type, reads as nothing."""

import re
from collections.abc import Iterator
from functools import cached_property

from rules.text import plain


def squeezed(key: str) -> str:
    """Real files have odd case and stray spaces in their keys."""
    return "".join(key.lower().split())


class Tree:
    def __init__(self, value: object) -> None:
        self.value = value

    @cached_property
    def branches(self) -> dict[str, "Tree"]:
        pairs = self.value.items() if isinstance(self.value, dict) else ()
        return {squeezed(key): Tree(value) for key, value in pairs}

    @cached_property
    def _items(self) -> list["Tree"]:
        return list(map(Tree, self.value)) if isinstance(self.value, list) else []

    def __getitem__(self, key: str | int) -> "Tree":
        if isinstance(key, str):
            return self.branches.get(squeezed(key), Tree(None))
        return self._items[key] if 0 <= key < len(self._items) else Tree(None)

    def __iter__(self) -> Iterator["Tree"]:
        return iter(self._items)

    def __bool__(self) -> bool:
        return bool(self.value) and self.value not in ("false", "False", "FALSE")

    def has(self, key: str) -> bool:
        return squeezed(key) in self.branches

    def grouped(self) -> list["Tree"]:
        """The items of all the lists that it holds."""
        return [item for group in self.branches.values() for item in group]

    @cached_property
    def text(self) -> str:
        return plain(self.value) if isinstance(self.value, str) else ""

    @cached_property
    def word(self) -> str:
        """As an id, to compare."""
        return self.text.lower().rstrip(".")

    @cached_property
    def number(self) -> int | None:
        text = str(self.value) if isinstance(self.value, int | float) else self.text
        found = re.fullmatch(r"([-+]?[0-9]{1,12})(?:\.0+)?", text)
        return int(found[1]) if found else None

    @property
    def amount(self) -> int:
        """For a bonus, where nothing means none."""
        return self.number or 0


def total(*numbers: int | None) -> int | None:
    """Unknown if any part is."""
    return None if None in numbers else sum(filter(None, numbers))
