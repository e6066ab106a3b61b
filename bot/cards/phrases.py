"""Turns of phrase that every game's cards share."""

from collections.abc import Iterable

from rules.message import Text, dotted, joined, spaced


def added(terms: Iterable[tuple[int, Text]]) -> Text:
    """The rest of a sum, such as "+ 4 damage − 2 armor". Zeros are left out."""
    return spaced(*(spaced("+" if n > 0 else "−", abs(n), what) for n, what in terms if n))


def action_title(actor: Text, deed: Text = "", target: Text = "") -> Text:
    """Every game's "Mira · Cleave → Wolves", which needs no verb to agree with a name."""
    return joined(" → ", (dotted(actor, deed), target))
