"""A sentence as plain text, and as Discord's Markdown."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, ClassVar, Literal, Protocol

from rules.message import (
    CharacterName,
    Die,
    Joined,
    Listed,
    Mark,
    Mention,
    Message,
    Moment,
    Number,
    Person,
    Styled,
    Text,
    Thrown,
)

_PLACEHOLDER = re.compile(r"\{(\w+)\}('s\b)?")
_TEMPLATE_MARKS = re.compile(r"`([^`\n]+)`|\*\*")
_MARKS = re.compile(r"[\\*_~|`\[\]<]|(?<=:)/|(?<=discord)\.|^[>#+-]|(?<=^\d)\.|(?<=^\d\d)\.", re.M)
_MAY_MARK = re.compile(r"[\\*_~|`\[\]<:.@\n]")
_EVERYONE = re.compile(r"@(?=everyone|here)")
_STYLES = {"bold": "**", "italic": "*", "struck": "~~", "dropped": "~~", "spoiler": "||"}
_FATE = {-1: "−", 0: "0", 1: "+"}
_MENTIONS = {"user": "@", "role": "@&", "channel": "#"}

_Compiled = tuple[str, list[tuple[str, bool, str]]]
"""A template's first words, then each placeholder's name, whether it has 's, and the next words."""


class Words(Protocol):
    """What a medium asks of a language."""

    minus: str

    def template(self, message: Message) -> str: ...
    def listed(self, parts: Sequence[str], last: Literal["and", "or"]) -> str: ...
    def number(self, number: Number) -> str: ...
    def moment(self, at: float) -> str: ...


@lru_cache(maxsize=1024)
def escape(text: str) -> str:
    """Text that shows as typed: no formatting, link, heading, list or mention."""
    if not (_MAY_MARK.search(text) or text.startswith((">", "#", "+", "-"))):
        return text
    return _EVERYONE.sub("@\u200b", _MARKS.sub(lambda mark: "\\" + mark[0], text))


def _face(die: Die) -> str:
    if die.face is None:
        return "?"
    return _FATE.get(die.face, str(die.face)) if die.sides == "F" else str(die.face)


class _Written(dict[int, str]):
    """How each number is written. Only the small ones come up often enough to keep."""

    def __init__(self, write: Callable[[int], str]) -> None:
        self._write = write

    def __missing__(self, number: int) -> str:
        written = self._write(number)
        if -20 <= number <= 100:
            self[number] = written
        return written


class Plain:
    verbatim: Callable[[str], str] = staticmethod(str)
    _tile = ""
    _around: ClassVar[dict[Mark, tuple[str, str]]] = {
        "exploded": ("", "!"),
        "success": ("", "✓"),
        "double": ("", "✓✓"),
        "failure": ("", "✗"),
        "critical": ("", ""),
        "fumble": ("", ""),
        "dropped": ("~", "~"),
        "imploded": ("−", ""),
    }

    def __init__(self, words: Words) -> None:
        self._words = words
        self._compiled = lru_cache(maxsize=4096)(self._compile)
        self._translated = lru_cache(maxsize=4096)(self._translate)
        tiled = f"{self._tile}{{}}{self._tile}".format
        self._tiles = _Written(tiled)
        self._fate_tiles = _Written(lambda face: tiled(_FATE.get(face, face)))
        numerals = _Written(lambda whole: f"{whole}" if whole >= 0 else f"{words.minus}{-whole}")
        by_type: dict[type, Callable[[Any], str]] = {
            str: self.verbatim,
            int: numerals.__getitem__,
            Message: self.message,
            Person: lambda person: self.verbatim(person.name),
            CharacterName: lambda who: self.verbatim(who.name),
            Mention: self.mention,
            Moment: self.moment,
            Number: lambda number: self.verbatim(words.number(number)),
            Die: self.die,
            Thrown: self.thrown,
            Styled: self.styled,
            Joined: self.joined,
            Listed: lambda some: words.listed([*map(self.render, some.parts)], some.last),
        }
        self._by_type = defaultdict(lambda: self._labelled, by_type)

    def render(self, text: Text) -> str:
        return self._by_type[type(text)](text)

    def message(self, message: Message) -> str:
        if message.plural:
            said, rest = self._compiled(self._words.template(message))
        else:
            said, rest = self._translated(message.id)
        for name, possessive, after in rest:
            # An imported log may hold a template without its argument.
            arg = message.args.get(name, "…")
            said += self._by_type[type(arg)](arg)
            if possessive:
                said += "'" if self._words_of(arg).endswith("s") else "'s"
            said += after
        return said

    def joined(self, joined: Joined) -> str:
        by_type, said = self._by_type, []
        for part in joined.parts:
            said.append(by_type[type(part)](part))
        return (joined.between and self.verbatim(joined.between)).join(said)

    def mention(self, mention: Mention) -> str:
        return f"{_MENTIONS[mention.kind][0]}{mention.id}"

    def moment(self, moment: Moment) -> str:
        return self._words.moment(moment.at)

    def die(self, die: Die) -> str:
        face = self._reading(die)
        return f"~{face}~" if die.mark == "dropped" else face

    def thrown(self, thrown: Thrown) -> str:
        tiles, dice = self._fate_tiles if thrown.sides == "F" else self._tiles, []
        for face in thrown.faces:
            dice.append(tiles[face])
        for mark, places in thrown.marks:
            before, after = self._around[mark]
            for place in places:
                dice[place] = f"{before}{dice[place]}{after}"
        for place, trail in thrown.earlier:
            dice[place] = self.verbatim(trail) + dice[place]
        return ", ".join(dice)

    def styled(self, styled: Styled) -> str:
        said = self.render(styled.text)
        if styled.style == "dropped":
            return f"~{said}~"
        return said[:1].upper() + said[1:] if styled.style == "capital" else said

    def marked_up(self, template: str) -> str:
        """The words between a template's placeholders."""
        return _TEMPLATE_MARKS.sub(lambda mark: mark[1] or "", template)

    def _reading(self, die: Die) -> str:
        return _face(die) if die.text == "" else self._words_of(die.text).replace("`", "ˋ")

    def _words_of(self, text: Text) -> str:
        return self.render(text)

    def _labelled(self, text: Text) -> str:
        label = getattr(text, "label", None)
        return self.verbatim(str(text)) if label is None else self._by_type[type(label)](label)

    def _translate(self, id: str) -> _Compiled:
        return self._compile(self._words.template(Message(id, {})))

    def _compile(self, template: str) -> _Compiled:
        first, *rest = _PLACEHOLDER.split(template)
        return self.marked_up(first), [
            (rest[at], bool(rest[at + 1]), self.marked_up(rest[at + 2]))
            for at in range(0, len(rest), 3)
        ]


class Markdown(Plain):
    verbatim = staticmethod(escape)
    _tile = "`"
    _around = Plain._around | {
        "critical": ("**", "**"),
        "fumble": ("**", "**"),
        "dropped": ("~~", "~~"),
    }

    def __init__(self, words: Words) -> None:
        super().__init__(words)
        self._plain = Plain(words)

    def mention(self, mention: Mention) -> str:
        return f"<{_MENTIONS[mention.kind]}{mention.id}>"

    def moment(self, moment: Moment) -> str:
        return f"<t:{int(moment.at)}:R>"

    def die(self, die: Die) -> str:
        tile = f"`{self._reading(die)}`"
        if die.mark == "dropped":
            return f"~~{tile}~~"
        return f"**{tile}**" if die.counts or die.mark else tile

    def styled(self, styled: Styled) -> str:
        if not (mark := _STYLES.get(styled.style)):
            return self._unmarked(styled)
        said = self._by_type[type(styled.text)](styled.text)
        if mark == "~~":
            said = said.replace(mark, "")  # A strike inside another would end it.
        return said and f"{mark}{said}{mark}"

    def marked_up(self, template: str) -> str:
        said, at = "", 0
        for mark in _TEMPLATE_MARKS.finditer(template):
            said += escape(template[at : mark.start()]) + mark[0]
            at = mark.end()
        return said + escape(template[at:])

    def _unmarked(self, styled: Styled) -> str:
        if styled.style == "code":
            return "`" + self._words_of(styled.text).replace("`", "ˋ") + "`"
        return super().styled(styled)

    def _words_of(self, text: Text) -> str:
        return self._plain.render(text)
