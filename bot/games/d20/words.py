"""How someone is, in a word or two."""

from rules.games.d20.edition import Edition
from rules.games.d20.editions import edition_of
from rules.games.d20.sheet import Peril, sheet_of
from rules.games.freeform.tracked import Health
from rules.message import Text, _, bold
from rules.state.character import Character
from rules.state.table import Table

_DOWN = bold(_("down"))


def plight(edition: Edition, health: Health, peril: Peril, veiled: bool) -> Text:
    """Of a secret foe, it is all that the players learn."""
    if peril.dead:
        return bold(_("dead"))
    if text := edition.peril_text(peril):
        return bold(text) if peril.down else text
    if health.now == 0:
        return _DOWN
    if not veiled:
        return ""
    if not health.damage:
        return _("unhurt")
    return _("bloodied") if health.most and 2 * health.damage >= health.most else _("hurt")


def plight_of(table: Table, who: Character, veiled: bool = False) -> Text:
    sheet = sheet_of(who)
    return plight(edition_of(table), sheet.health, sheet.peril, veiled)
