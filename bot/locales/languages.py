"""The languages that the bot speaks: English, and one for each compiled catalogue."""

from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

from bot.locales.language import ENGLISH, Language

CATALOGUES = Path(__file__).parent / "catalogues"


def catalogue_of(code: str) -> Path:
    return CATALOGUES / f"{code.replace('-', '_')}.mo"


@cache
def language(code: str) -> Language:
    """`code` is one of `rules.languages.LANGUAGES`. What is not yet translated stays English."""
    if code == "en":
        return ENGLISH
    path = catalogue_of(code)
    if not path.exists():
        return Language(path.stem, NullTranslations())
    with path.open("rb") as compiled:
        return Language(path.stem, GNUTranslations(compiled))
