"""Commands' descriptions and choices in each language. Their names stay English."""

from discord import Locale, app_commands
from discord.app_commands import TranslationContextLocation as Place

from bot.locales.languages import language
from rules.languages import nearest
from rules.message import Message

_TRANSLATED = (
    Place.command_description,
    Place.group_description,
    Place.parameter_description,
    Place.choice_name,
)


class CommandTranslator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        if context.location not in _TRANSLATED:
            return None
        translated = language(nearest(locale.value)).template(Message(string.message, {}))
        return None if translated == string.message else translated
