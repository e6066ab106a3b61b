"""Markdown with what only our own application can write: drawn dice, and clickable commands."""

import re
from collections.abc import Mapping
from copy import copy
from functools import lru_cache
from itertools import repeat

from bot.cards.drawn_dice import pictures_of
from bot.locales import Language
from bot.locales.media import Markdown, escape
from rules.message import Die, Mark, Sides, Styled, Text, Thrown

MOST_DRAWN = 30
"""Emojis in one block. More than that are easier to read as numbers."""

Ids = Mapping[str, int]

_COMMAND = re.compile(r"(?<![\w/.:-])/([a-z][\w-]*(?: [a-z][\w-]*){0,2})")
_SPANS = re.compile(r"(`[^`\n]+`|\*\*)")
_AS_TEXT: tuple[Mark, ...] = ("exploded", "double", "failure", "imploded")
_DRAWN: tuple[Mark, ...] = ("success", "double", "critical", "fumble", "dropped")


class Application:
    """The ids that Discord gave our emojis and commands. Text stands in for any that are absent."""

    def __init__(self) -> None:
        self.know({}, {})

    def know(self, emojis: Ids, commands: Ids) -> None:
        """`commands` has every name that can be run, such as "conflict start"."""
        self.emojis, self.commands = emojis, commands
        self._languages: dict[Language, Language] = {}

    def enriched(self, language: Language) -> Language:
        if language not in self._languages:
            rich = self._languages[language] = copy(language)
            rich.markdown = Rich(language, self.emojis, self.commands).block
        return self._languages[language]


APPLICATION = Application()
"""A process serves one."""


class Rich(Markdown):
    def __init__(self, language: Language, emojis: Ids, commands: Ids) -> None:
        super().__init__(language)
        self._undrawn = language.markdown
        self._emojis = emojis
        self._commands = commands
        self._die = lru_cache(maxsize=4096)(self._draw_die)
        self._face = lru_cache(maxsize=4096)(self._find_face)

    def block(self, text: Text) -> str:
        said = self._by_type[type(text)](text)
        return said if said.count("<:") <= MOST_DRAWN else self._undrawn(text)

    def die(self, die: Die) -> str:
        return self._die(die)

    def thrown(self, thrown: Thrown) -> str:
        """A pool is drawn whole or not at all."""
        sides, faces, face = thrown.sides, thrown.faces, self._face
        if len(faces) > MOST_DRAWN:
            return super().thrown(thrown)
        dice = [*map(face, repeat(sides), faces)]
        for mark, places in thrown.marks:
            if mark in _DRAWN:
                for place in places:
                    dice[place] = face(sides, faces[place], mark)
        if not all(dice):
            return super().thrown(thrown)
        for mark, places in thrown.marks:
            if mark in _AS_TEXT:
                for place in places:
                    dice[place] = dice[place].join(self._around[mark])
        for place, trail in thrown.earlier:
            dice[place] = escape(trail) + dice[place]
        return " ".join(dice)

    def marked_up(self, template: str) -> str:
        """Only our own words come this way, so nothing that a person typed becomes a mention."""
        said = []
        for at, span in enumerate(_SPANS.split(template)):
            said.append(self._coded(span) if at % 2 else self._prose(span))
        return "".join(said)

    def _unmarked(self, styled: Styled) -> str:
        if styled.style == "undrawn":
            return self._undrawn(styled.text)
        return super()._unmarked(styled)

    def _prose(self, words: str) -> str:
        said, at = "", 0
        for found in _COMMAND.finditer(words):
            if name := self._command_in(found[1]):
                said += escape(words[at : found.start()]) + self._clickable(name)
                at = found.start(1) + len(name)
        return said + escape(words[at:])

    def _coded(self, span: str) -> str:
        """An example's options stay in code, after the mention."""
        found = _COMMAND.match(span, 1)
        if not (found and (name := self._command_in(found[1]))):
            return span
        options = span[found.start(1) + len(name) : -1].strip()
        return self._clickable(name) + (f" `{options}`" if options else "")

    def _command_in(self, words: str) -> str:
        while words and words not in self._commands:
            words = words.rpartition(" ")[0]
        return words

    def _clickable(self, name: str) -> str:
        return f"</{name}:{self._commands[name]}>"

    def _draw_die(self, die: Die) -> str:
        return self._find_emoji(die) or super().die(die)

    def _find_emoji(self, die: Die) -> str:
        names = pictures_of(die)
        if not all(name in self._emojis for name in names):
            return ""
        return "".join(f"<:{name}:{self._emojis[name]}>" for name in names)

    def _find_face(self, sides: Sides, face: int, mark: Mark | None = None) -> str:
        match mark:
            case "dropped" | "critical" | "fumble":
                return self._find_emoji(Die(sides, face, mark=mark))
        return self._find_emoji(Die(sides, face, counts=mark is not None))
