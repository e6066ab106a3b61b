"""Rollable tables: reading them from text, checking them and rolling on them.

text -> a format's reader -> Listing -> settled -> Draft
"""

from rules.roll_tables.reading import read
from rules.roll_tables.rows import Draft, Row

__all__ = ["Draft", "Row", "read"]
