"""Commands' descriptions and choices in each language. Their names stay English."""

import asyncio
from functools import cache
from hashlib import sha256

from discord import Locale, app_commands
from discord.app_commands import TranslationContextLocation as Place

from bot.locales.languages import CATALOGUES, read_catalogue
from rules.languages import nearest

_TRANSLATED = (
    Place.command_description,
    Place.group_description,
    Place.parameter_description,
    Place.choice_name,
)


class CommandTranslator(app_commands.Translator):
    def __init__(self) -> None:
        self._catalogue = cache(read_catalogue)

    async def unload(self) -> None:
        """A sync reads every catalogue, and a bot's tables seldom play in more than one."""
        self._catalogue.cache_clear()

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
        translated = self._catalogue(nearest(locale.value)).gettext(string.message)
        return None if translated == string.message else translated
