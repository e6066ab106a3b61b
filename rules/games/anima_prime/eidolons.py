"""Eidolons live on their summoner's sheet, and fight as allies while they are out."""

from rules.engine.play import Play
from rules.errors import RuleError
from rules.games.anima_prime import actions, conditions
from rules.games.anima_prime.house_rules import NEW_FOE
from rules.games.anima_prime.orders import require_charge
from rules.games.anima_prime.parts import Eidolon, Skill, named
from rules.games.anima_prime.sheet import Adversity, Hero, gain
from rules.message import _
from rules.moves import foes
from rules.moves.leaving import leave_seat
from rules.state.character import Character, Side
from rules.state.table import Table


def cost(who: Character, eidolon: Eidolon) -> int:
    return conditions.power_cost(who, 1 + eidolon.level)


def summoner_of(who: Character) -> str | None:
    return (
        who.sheet.summoned[0] if isinstance(who.sheet, Adversity) and who.sheet.summoned else None
    )


def out_for(table: Table, who: Character) -> Character | None:
    return next((ally for ally in table.combatants(Side.ALLY) if summoner_of(ally) == who.id), None)


def summon(play: Play, name: str | None = None) -> None:
    who, strained, remark = actions.begin(play, actions.ready(play))
    bound = who.sheet_as(Hero).eidolons
    if not bound:
        raise RuleError(
            _("{who} has no eidolon. Add one: /anima sheet eidolon Ember level 2.", who=who)
        )
    if out := out_for(play.table, who):
        raise RuleError(_("{out} is already out. Use /anima dismiss first.", out=out))
    if not name and len(bound) > 1:
        raise RuleError(_("{who} has several eidolons. Pick one in the option “name”.", who=who))
    eidolon = named(bound, name, _("eidolon")) if name else bound[0]
    if eidolon.wounds >= eidolon.wound_limit:
        raise RuleError(
            _(
                "{eidolon} is too badly wounded. Heal it after a character scene.",
                eidolon=eidolon.name,
            )
        )
    require_charge(who, paid := cost(who, eidolon))
    gain(play, who, charge=-paid)
    play.emit(
        actions.Acted(
            who,
            _("Summon {eidolon}", eidolon=eidolon.name),
            _("Paid {count} charge", count=paid),
            remark,
        )
    )
    sheet = _sheet(who, eidolon, NEW_FOE.new(play.table.rules))
    foes.bring_in(
        play, Character(id="", name=eidolon.name, sheet=sheet, side=Side.ALLY, owner=who.owner)
    )
    if strained:
        actions.strain(play, who)


def dismiss(play: Play) -> None:
    who = actions.ready(play)
    who = play.fresh(summoner_of(who) or who)
    if (out := out_for(play.table, who)) is None:
        raise RuleError(_("{who} has no eidolon out. /anima summon calls one.", who=who))
    if not actions.has_action(play.table, who):
        play.require_gm(_("dismiss an eidolon once its summoner has acted this round"))
    play.note(_("{who} dismisses {out}.", who=who, out=out))
    leave_seat(play, out)


def put_away(play: Play, leaver: Character) -> None:
    """An eidolon that leaves takes its wounds and pools back to its summoner's sheet."""
    sheet = leaver.sheet
    if not isinstance(sheet, Adversity) or not sheet.summoned:
        return
    summoner, name = sheet.summoned
    if who := play.table.characters.get(summoner):
        left = {"wounds": sheet.wounds, "pools": (sheet.action, sheet.strike, sheet.charge)}
        bound = [e.evolve(**left) if e.name == name else e for e in who.sheet_as(Hero).eidolons]
        play.change_sheet(who, eidolons=bound)


def _sheet(summoner: Character, eidolon: Eidolon, usual: Adversity) -> Adversity:
    action, strike, charge = eidolon.pools or (usual.action, usual.strike, usual.charge)
    return Adversity(
        skills=(Skill(name="Fight", rating=eidolon.skill),),
        defense=eidolon.defense,
        wound_limit=eidolon.wound_limit,
        wounds=eidolon.wounds,
        action=min(action, usual.action_cap),
        action_cap=usual.action_cap,
        strike=strike,
        charge=min(charge, usual.charge_cap),
        charge_cap=usual.charge_cap,
        summoned=(summoner.id, eidolon.name),
    )
