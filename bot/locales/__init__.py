"""Putting sentences into words, for one language and one medium."""

from bot.locales.language import ENGLISH, SHELL, Language

__all__ = ["ENGLISH", "SHELL", "Language"]
