"""The languages that the bot speaks: English, and one for each compiled catalogue."""

from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

from bot.locales.language import ENGLISH, Language

CATALOGUES = Path(__file__).parent / "catalogues"


def catalogue_of(code: str) -> Path:
    return CATALOGUES / f"{code.replace('-', '_')}.mo"


def read_catalogue(code: str) -> NullTranslations:
    """About a megabyte. What is not yet translated stays English."""
    path = catalogue_of(code)
    if not path.exists():
        return NullTranslations()
    with path.open("rb") as compiled:
        return GNUTranslations(compiled)


@cache
def language(code: str) -> Language:
    """`code` is one of `rules.languages.LANGUAGES`."""
    return ENGLISH if code == "en" else Language(catalogue_of(code).stem, read_catalogue(code))
