"""Pools, sums and dice, worded once for every card."""

from bot.cards.blocks import Arithmetic
from bot.cards.phrases import added
from rules.games.anima_prime.arithmetic import succeeds
from rules.games.anima_prime.orders import Roll, pool_dice
from rules.games.anima_prime.sheet import sheet_of
from rules.message import Text, _, dotted, faces, ngettext, spaced
from rules.state.character import Character
from rules.state.table import Table


def pools(who: Character) -> Text:
    sheet = sheet_of(who)
    return dotted(
        _("action {count}", count=sheet.action),
        _("strike {count}", count=sheet.strike),
        _("charge {count}", count=sheet.charge),
        n_tokens(sheet.tokens) if sheet.tokens else "",
    )


def wounds_of(who: Character) -> Text:
    sheet = sheet_of(who)
    return _("wounds {wounds}/{limit}", wounds=sheet.wounds, limit=sheet.wound_limit)


def now(table: Table, who: Character) -> Character:
    """As the move left them, unless it took them off the table."""
    return table.characters.get(who.id, who)


def n_dice(count: int) -> Text:
    return ngettext("{count} die", "{count} dice", count)


def n_tokens(count: int) -> Text:
    return ngettext("{count} token", "{count} tokens", count)


def n_wounds(count: int) -> Text:
    return ngettext("{count} wound", "{count} wounds", count)


def dice_of(roll: Roll) -> Arithmetic:
    return Arithmetic(faces(6, roll.faces, succeeds) or _("No dice to roll."))


def arithmetic(roll: Roll) -> Arithmetic:
    spent, *rest = roll.terms
    total = spaced(*spent, added(rest), "=", n_dice(roll.size))
    return Arithmetic(
        dotted(
            total if rest else pool_dice(roll.deed, roll.size),
            _("paid {count} charge", count=roll.charge) if roll.charge else "",
            _("spent {tokens}", tokens=n_tokens(roll.tokens)) if roll.tokens else "",
            *roll.remarks,
        )
    )
