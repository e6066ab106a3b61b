"""One language: its catalogue, and its lists, numbers and dates."""

from collections.abc import Sequence
from datetime import UTC, datetime
from gettext import NullTranslations
from typing import Literal

from bot.locales.media import Markdown, Plain
from rules.message import Message, Number


class Language:
    """Babel is imported when first needed, as `undercup roll` seldom needs it."""

    def __init__(self, locale: str, catalogue: NullTranslations, minus: str = "−") -> None:
        self.locale = locale
        self.minus = minus
        self._catalogue = catalogue
        self.plain = Plain(self).render
        self.markdown = Markdown(self).render

    def template(self, message: Message) -> str:
        if message.plural and isinstance(count := message.args.get("count"), int):
            return self._catalogue.ngettext(message.id, message.plural, count)
        return self._catalogue.gettext(message.id)

    def listed(self, parts: Sequence[str], last: Literal["and", "or"]) -> str:
        from babel.lists import format_list

        return format_list(parts, "standard" if last == "and" else "or", self.locale)

    def number(self, number: Number) -> str:
        value, places = number.value, number.places
        if number.form == "signed":
            return f"{value:+.0f}".replace("-", self.minus)
        from babel import Locale
        from babel.numbers import format_decimal, format_percent

        if number.form != "percent":
            pattern = "#,##0." + ("0" if number.form == "fixed" else "#") * places
            return format_decimal(value, pattern, self.locale).replace("-", self.minus)
        least = 10.0 ** -(places + 2)
        shown = min(max(value, least), 1 - least) if 0 < value < 1 else value
        usual = Locale.parse(self.locale).percent_formats[None].pattern
        pattern = usual.replace("0", "0." + "0" * places) if places else usual
        bound = "<" if shown > value else ">" if shown < value else ""
        return bound + format_percent(shown, pattern, self.locale)

    def moment(self, at: float) -> str:
        from babel.dates import format_datetime

        return format_datetime(
            datetime.fromtimestamp(at, UTC), "yyyy-MM-dd HH:mm", UTC, self.locale
        )


# International English lists things without a serial comma.
ENGLISH = Language("en_001", NullTranslations())
SHELL = Language("en_001", NullTranslations(), minus="-")
"""For output that scripts read."""
