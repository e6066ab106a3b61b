"""One language: its catalogue, and its lists, numbers and dates."""

from collections.abc import Sequence
from datetime import UTC, date, datetime
from decimal import Decimal
from gettext import NullTranslations
from typing import Literal

from bot.locales.conventions import CONVENTIONS
from bot.locales.media import Markdown, Plain
from rules.message import Message, Number


class Language:
    def __init__(self, locale: str, catalogue: NullTranslations, minus: str = "−") -> None:
        self.locale = locale
        self.minus = minus
        self._catalogue = catalogue
        self._conventions = CONVENTIONS[locale]
        self.plain = Plain(self).render
        self.markdown = Markdown(self).render

    def template(self, message: Message) -> str:
        if message.plural and isinstance(count := message.args.get("count"), int):
            return self._catalogue.ngettext(message.id, message.plural, count)
        return self._catalogue.gettext(message.id)

    def listed(self, parts: Sequence[str], last: Literal["and", "or"]) -> str:
        word = self._conventions.last_and if last == "and" else self._conventions.last_or
        return ", ".join([*parts[:-2], word.join(parts[-2:])])

    def number(self, number: Number) -> str:
        value, places = number.value, number.places
        if number.form == "signed":
            return f"{value:+.0f}".replace("-", self.minus)
        figure = self._conventions.figure
        if number.form != "percent":
            written = figure(Decimal(str(value)), places, padded=number.form == "fixed")
            return written.replace("-", self.minus)
        least = 10.0 ** -(places + 2)
        shown = min(max(value, least), 1 - least) if 0 < value < 1 else value
        bound = "<" if shown > value else ">" if shown < value else ""
        return bound + figure(Decimal(str(shown)) * 100, places) + self._conventions.percent

    def moment(self, at: float) -> str:
        return f"{datetime.fromtimestamp(at, UTC):%Y-%m-%d %H:%M}"

    def day(self, day: date) -> str:
        """Call it from a thread: the first call loads Babel and its calendars."""
        from babel.dates import format_date

        return format_date(day, "long", self.locale)


ENGLISH = Language("en_001", NullTranslations())
SHELL = Language("en_001", NullTranslations(), minus="-")
"""For output that scripts read."""
