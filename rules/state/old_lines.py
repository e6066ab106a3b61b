"""Version 0.1.0 logged prose. Its names are found once, so that an erasure can take them out."""

import re
from collections.abc import Iterable, Mapping

from rules.message import Person, Text, joined

_ACTOR = re.compile(
    r"^(?:↩ )?([^·]{1,32}?) (?:now plays|undid:|rolls|reveals|nudges) |, with (.{1,32}) as GM\."
)


def actor_of(user: int, plain_line: str) -> Person | None:
    """The name that someone went by, if this line of theirs is of a kind that gives it."""
    found = _ACTOR.search(plain_line)
    return Person(user, found[1] or found[2]) if found and user else None


class Names:
    """The longest name wins, and then a character's: "Brother Ash" is not the player Ash."""

    def __init__(self, people: Iterable[Person], characters: Mapping[str, Text]) -> None:
        named = {person.name: person for person in people} | dict(characters)
        # A name such as "7" or "A" identifies nobody.
        self._named = {name: who for name, who in named.items() if sum(map(str.isalpha, name)) > 1}
        self._lengths = sorted({len(name) for name in self._named}, reverse=True)

    def marked(self, text: str) -> Text:
        parts: list[Text] = []
        done = 0
        for start in (word.start() for word in re.finditer(r"(?<!\w)\S", text)):
            for end in (start + length for length in self._lengths if start >= done):
                if text[start:end] in self._named and not text[end : end + 1].isalnum():
                    parts += [text[done:start], self._named[text[start:end]]]
                    done = end
                    break
        return joined("", [*parts, text[done:]])

    def chronicle(self, text: str) -> Text:
        return joined("\n", map(self.marked, text.splitlines()))
