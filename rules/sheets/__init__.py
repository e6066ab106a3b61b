"""The one reader of typed sheets. It knows spellings; a game's `Sheet` knows what they mean."""

from rules.sheets.entry import Entry, name_and_terms, terms
from rules.sheets.lines import read
from rules.sheets.pools import Gauge

__all__ = ["Entry", "Gauge", "name_and_terms", "read", "terms"]
