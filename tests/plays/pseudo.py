"""A pseudo-language, in which a word that bypassed the catalogue stands out as Latin."""

import re
from gettext import NullTranslations
from string import ascii_letters
from unittest.mock import patch

from bot.cards.game_cards import GameCards
from bot.cards.rich import Rich
from bot.locales import ENGLISH, Language
from bot.locales.conventions import CONVENTIONS, Conventions
from rules.moves.campaigns import rules_of
from rules.sheets.d20.words import SKILLS
from rules.state.ruleset import GAMES
from rules.systems.catalog import LIBRARY

_GREEK = str.maketrans(ascii_letters, "αβγδεζηθικλμνξοπρςστυφχψωϊ" * 2)
_WORD = re.compile(r"(?<!\w)[a-z]{3,}(?!\w)")
_AS_TYPED = re.compile(r"`[^`]*`|<[^>]*>|(?<!\w)/\w[\w :]*")
_ABBREVIATION = re.compile(r"\b[A-Z]{3}\b")
_SHEET_KEYS = """grace harmony  melee ranged finesse warfare unarmed trauma  movement perception
    major middle minor fight  str dex init sword slash  slot rider long short"""
"""Entries that a game puts on a sheet or in its example, and that people type as they stand."""
_NOT_TYPED = re.compile(r"^\s*(expect|#).*|: \[.*\]\s*$", re.MULTILINE)


class Catalogue(NullTranslations):
    def gettext(self, message):
        return re.sub(r"(\{\w+\})|[^{]+", lambda m: m[1] or m[0].translate(_GREEK), message)

    def ngettext(self, one, many, count):
        return self.gettext(many)


with patch.dict(CONVENTIONS, el=Conventions(" και ", " ή ", ",", ".", "%")):
    PSEUDO = Language("el", Catalogue())


def words(text):
    return set(_WORD.findall(_ABBREVIATION.sub("", text).lower()))


def tokens():
    """What people type is the same in any language: games, house rules, sheets and effects."""
    rules = [rule for game in GAMES.values() for rule in rules_of(game)]
    named = [*GAMES, _SHEET_KEYS, *(f"{rule.name} {rule.choices}" for rule in rules)]
    named += [name for game in GAMES.values() for name in game.conditions()]
    named += [f"{system.name} {system.usage}" for system in LIBRARY.systems]
    named += [skill for skills in SKILLS.values() for skill in skills]
    examples = (GameCards.of(game).sheet_example for game in GAMES.values())
    named += [example for example in examples if isinstance(example, str)]
    return words(" ".join(named).replace("_", " "))


class Shadow:
    """Puts all that the bot says into the pseudo-language too. A play presses English labels."""

    def __init__(self, monkeypatch):
        self._said = []
        for medium in ("plain", "markdown"):
            monkeypatch.setattr(ENGLISH, medium, self._noting(getattr(ENGLISH, medium)))
        monkeypatch.setattr(Rich, "block", self._noting(Rich.block))

    def bypasses(self, play):
        """Each Latin word that the play did not type, with a sentence that has it."""
        known = words(re.sub(r"[\d_]|\\n", " ", _NOT_TYPED.sub("", play))) | tokens()
        said = {_AS_TYPED.sub("", PSEUDO.markdown(text)) for text in self._said}
        return {word: line for line in said for word in words(line) - known}

    def _noting(self, render):
        return lambda *args: self._said.append(args[-1]) or render(*args)
