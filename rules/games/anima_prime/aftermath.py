"""What is left of a player character's pools and conditions when their conflict ends."""

from rules.engine.events import Event
from rules.engine.play import Play
from rules.games.anima_prime import conditions
from rules.games.anima_prime.fray import effort
from rules.games.anima_prime.house_rules import AT_THE_END, numbers_of
from rules.games.anima_prime.sheet import Hero
from rules.message import _
from rules.state.character import Character
from rules.text import fold


class WoundDown(Event):
    party: list[Character]


def wind_down(play: Play, who: Character) -> Character:
    who = play.fresh(who)
    sheet = who.sheet_as(Hero)
    glorious = effort(play.table, who).glorious
    if glorious:
        play.note(_("Glory: {who}'s charge is not halved.", who=who))
    left = {
        field: max(0, rule.number(play.table.rules, numbers_of(sheet)))
        for field, rule in AT_THE_END.items()
    }
    sheet = sheet.evolve(
        **{pool: min(left[pool], gauge.most) for pool, gauge in sheet.spendable().items()}
        | ({"charge": sheet.charge} if glorious else {}),
        defense_lost=0,
        wounds=min(left["wounds"], sheet.wound_limit),
        skills=[skill.evolve(marked=False) for skill in sheet.skills],
        eidolons=[eidolon.evolve(pools=None) for eidolon in sheet.eidolons],
    )
    won = [g.adds for g in play.scene.goals if g.adds and g.achieved_by and g.target == who.id]
    ending = {fold(name) for name in (*conditions.KNOWN, *won)}
    effects = [effect for effect in who.effects if fold(effect.name) not in ending]
    return play.change(who, sheet=sheet, effects=effects)
