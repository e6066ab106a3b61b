"""Taking one person out of stored JSON. Sentences say whom they name, so no text is matched."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Self

from rules.message import _
from rules.state.actor import Actor
from rules.state.character import Character
from rules.stored_message import dump

_SOMEONE = dump(_("someone"))


@dataclass(frozen=True, slots=True)
class Redaction:
    user: int
    theirs: frozenset[tuple[str, str]] = frozenset()
    """The id and name of each character that they play, whoever played it before."""
    others: frozenset[tuple[str, str]] = frozenset()
    """The same for everyone else's, even one that they once played."""

    @classmethod
    def of(cls, user: int, characters: Iterable[Character]) -> Self:
        party = {(c.id, c.name): user in (c.owner, c.namesake) for c in characters if c.is_pc}
        theirs = frozenset(key for key, mine in party.items() if mine)
        return cls(user, theirs, frozenset(party) - theirs)

    def updated(self, characters: Iterable[Character]) -> "Redaction":
        """With these as they are now."""
        now = self.of(self.user, characters)
        theirs, others = self.theirs - now.others, self.others - now.theirs
        return Redaction(self.user, theirs | now.theirs, others | now.others)

    @property
    def tag(self) -> str:
        return Actor(self.user, "", None, 0).tag

    def applied(self, data: Any) -> Any:
        """Any JSON, without their names, their mentions, their tag or their place in a list."""
        if isinstance(data, dict):
            data = data | {"maker": ""} if "maker" in data and data["maker"] == self.tag else data
            return {key: self.applied(value) for key, value in data.items()}
        if not isinstance(data, list):
            return data
        if self._is_them(data):
            return _SOMEONE
        match data:
            case ["character", id, name, self.user]:
                return ["character", id, name, None]
        return [self.applied(value) for value in data if value != self.user]

    def authored(self, sentence: Any, personal: bool = False) -> Any:
        """A sentence of their own action. One about them loses what they typed, or goes whole."""
        match sentence:
            case ["joined", "\n", parts]:
                kept = [one for part in parts if (one := self.authored(part, personal)) != ""]
                return ["joined", "\n", kept] if kept else ""
        named = set(self._named(sentence))
        if not (personal or True in named):
            return self.applied(sentence)
        return self.applied(_wordless(sentence)) if False in named else ""

    def _is_them(self, data: list[Any]) -> bool:
        match data:
            case ["person", self.user, _] | ["mention", "user", self.user]:
                return True
            case ["character", str(id), str(name), player]:
                key = id, name
                return key in self.theirs or (player == self.user and key not in self.others)
        return False

    def _named(self, data: Any) -> Iterator[bool]:
        """For each person or character in it, whether that is them."""
        match data:
            case ["person", int(), _] | ["mention", "user", _] | ["character", _, _, _]:
                yield self._is_them(data)
            case list() | dict():
                for value in data.values() if isinstance(data, dict) else data:
                    yield from self._named(value)


def _wordless(sentence: Any) -> Any:
    match sentence:
        case str() if any(map(str.isalpha, sentence)):
            return "…"
        case ["_", id, args, plural]:
            return ["_", id, {name: _wordless(arg) for name, arg in args.items()}, plural]
        case ["joined" | "listed" as tag, how, parts]:
            return [tag, how, [_wordless(part) for part in parts]]
        case ["styled", style, text]:
            return ["styled", style, _wordless(text)]
    return sentence
