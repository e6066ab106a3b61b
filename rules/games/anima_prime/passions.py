"""Passions turn what happens in a fight into charge."""

from collections.abc import Iterable

from rules.engine.play import Play
from rules.errors import RuleError
from rules.games.anima_prime.fray import allies, change_effort, effort
from rules.games.anima_prime.parts import Passion
from rules.games.anima_prime.sheet import Hero, gain, sheet_of
from rules.message import _
from rules.moves.character_lookup import among
from rules.moves.seating import acting
from rules.state.character import Character, Side

GLORY_CHARGE = 2


def feels(who: Character, passion: Passion) -> bool:
    return isinstance(who.sheet, Hero) and who.sheet.passion == passion


def fix_on(play: Play, target: str) -> None:
    """Name the enemy whom Fear watches in this conflict, or the character whom Love does."""
    who = acting(play)
    if feels(who, Passion.LOVE):
        others = [other for other in play.table.party() if other.id != who.id]
        beloved = among(target, others, _("other player character"), play.table.known())
        play.change_sheet(who, beloved=beloved.id)
        play.note(_("{who} loves {beloved}.", who=who, beloved=beloved))
    elif not feels(who, Passion.FEAR):
        raise RuleError(_("Only Fear and Love name someone. Set a passion with /anima sheet."))
    elif effort(play.table, who).feared and not play.is_gm:
        raise RuleError(_("{who} has named a Fear in this conflict. A GM can change it.", who=who))
    else:
        feared = among(target, play.table.opponents(who), _("enemy"), play.table.known())
        change_effort(play, who, feared=feared.id)
        play.note(_("{who} fears {feared}.", who=who, feared=feared))


def on_strike(play: Play, striker: Character, targets: list[Character]) -> None:
    """Hit or miss."""
    _stir(play, targets, Passion.ANGER)
    _stir(play, _fearing(play, striker), Passion.FEAR)
    if striker.side is Side.FOE:
        struck = {target.id for target in targets}
        party = play.table.standing(Side.PARTY)
        _stir(play, (who for who in party if who.sheet_as(Hero).beloved in struck), Passion.LOVE)


def on_token(play: Play, earner: Character) -> None:
    if not earner.veiled:
        _stir(play, _fearing(play, earner), Passion.FEAR)


def on_wounds(play: Play, victim: Character, wounds: int, striker: Character | None) -> None:
    _stir(play, allies(play.table, victim), Passion.COMPASSION)
    if striker is None or victim.side is not Side.FOE:
        return
    # The Charge Pool is public, so it must not count out a secret foe's wounds.
    _stir(play, [striker], Passion.BLOODLUST, 1 if victim.veiled else wounds)
    if sheet_of(victim).defeated and feels(striker, Passion.GLORY):
        _stir(play, [striker], Passion.GLORY, GLORY_CHARGE)
        change_effort(play, striker, glorious=not play.table.standing(Side.FOE))


def _fearing(play: Play, enemy: Character) -> list[Character]:
    table = play.table
    return [who for who in table.standing(Side.PARTY) if effort(table, who).feared == enemy.id]


def _stir(play: Play, those: Iterable[Character], passion: Passion, charge: int = 1) -> None:
    for who in those:
        if feels(who, passion):
            held = sheet_of(play.fresh(who)).charge
            if gained := sheet_of(gain(play, who, charge=charge)).charge - held:
                play.note(
                    _(
                        "{passion}: {who} gains {count} charge.",
                        passion=passion,
                        who=who,
                        count=gained,
                    )
                )
