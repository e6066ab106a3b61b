"""Pools, sums and dice, worded once for every card."""

from bot.cards.markup import added, dice, dotted, esc, small
from rules.games.anima_prime import conditions
from rules.games.anima_prime.arithmetic import succeeds
from rules.games.anima_prime.orders import Roll, pool_of
from rules.games.anima_prime.sheet import sheet_of
from rules.state.character import Character
from rules.state.table import Table
from rules.text import counted


def pools(who: Character) -> str:
    sheet = sheet_of(who)
    held = (f"action {sheet.action}", f"strike {sheet.strike}", f"charge {sheet.charge}")
    return dotted(*held, counted(sheet.tokens, "token") if sheet.tokens else "")


def wounds_of(who: Character) -> str:
    sheet = sheet_of(who)
    return f"wounds {sheet.wounds}/{sheet.wound_limit}"


def stats(who: Character) -> str:
    return dotted(pools(who), f"defense {conditions.defense(who)}", wounds_of(who))


def now(table: Table, who: Character) -> Character:
    """As the move left them, unless it took them off the table."""
    return table.characters.get(who.id, who)


def n_dice(count: int) -> str:
    return counted(count, "die", "dice")


def n_successes(count: int) -> str:
    return counted(count, "success", "successes")


def faces(roll: Roll) -> str:
    return dice(roll.faces, succeeds) or "No dice to roll."


def arithmetic(roll: Roll) -> str:
    terms = added((n, esc(cause)) for n, cause in roll.terms).strip()
    paid = [f"paid {roll.charge} charge"] if roll.charge else []
    paid += [f"spent {counted(roll.tokens, 'token')}"] if roll.tokens else []
    total = f"{terms.removeprefix('+ ')} = {n_dice(roll.size)}"
    if len(roll.terms) == 1:
        total = counted(roll.size, f"{pool_of(roll.deed)} die", f"{pool_of(roll.deed)} dice")
    return small(dotted(total, *paid, *map(esc, roll.remarks)))
