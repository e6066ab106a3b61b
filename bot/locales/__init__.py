"""Putting sentences into words, for one language and one medium."""

from typing import get_args

from bot.locales.language import ENGLISH, SHELL, Language
from rules.message import Node

__all__ = ["ENGLISH", "SHELL", "Language"]

# INTERIM: lets text that is not yet data take in text that is.
for _kind in get_args(Node):
    _kind.__str__ = lambda text: ENGLISH.plain(text)
