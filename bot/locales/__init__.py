"""Putting sentences into words, for one language and one medium."""

from bot.locales.language import ENGLISH, Language

__all__ = ["ENGLISH", "Language"]
