"""Commands' descriptions and choices in each language. Their names stay English."""

import asyncio
from collections.abc import Iterable, Iterator, Mapping
from hashlib import sha256
from typing import Any

from discord import Locale, app_commands
from discord.app_commands import TranslationContextLocation as Place

from bot.locales.languages import CATALOGUES, read_catalogue
from rules.languages import LANGUAGES, nearest

_TRANSLATED = (
    Place.command_description,
    Place.group_description,
    Place.parameter_description,
    Place.choice_name,
)


class CommandTranslator(app_commands.Translator):
    def __init__(self) -> None:
        self._translations: dict[str, dict[str, str]] = {}

    async def learn(self, commands: Iterable[Mapping[str, Any]]) -> None:
        """Keep only their texts, as a bot's tables seldom need more than one whole catalogue."""
        texts = set(_texts_of(commands))
        for code in LANGUAGES:
            self._translations[code] = _translations(texts, code)
            await asyncio.sleep(0)

    async def unload(self) -> None:
        self._translations.clear()

    @property
    def digest(self) -> str:
        """Changes with the catalogues, and takes far less time than translating does."""
        compiled = (path.read_bytes() for path in sorted(CATALOGUES.glob("*.mo")))
        return sha256(b"".join(compiled)).hexdigest()

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        if context.location is Place.command_name:
            await asyncio.sleep(0)  # discord.py asks for every text in every locale, with no pause.
        if context.location not in _TRANSLATED:
            return None
        return self._translations[nearest(locale.value)].get(string.message)


def _texts_of(parts: Iterable[Mapping[str, Any]]) -> Iterator[str]:
    """The descriptions of commands and their options, and the names of choices."""
    for part in parts:
        yield part.get("description", part["name"])
        yield from _texts_of([*part.get("options", ()), *part.get("choices", ())])


def _translations(texts: Iterable[str], code: str) -> dict[str, str]:
    translate = read_catalogue(code).gettext
    return {text: said for text in texts if (said := translate(text)) != text}
