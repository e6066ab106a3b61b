"""The Cypher System: a d20 against three times the level, once it is eased."""

from collections.abc import Iterator

from rules.message import Text, _
from rules.systems.common import FAILURE, SUCCESS, TOTAL, added, count, dice, flag, maiden, plus_mod
from rules.systems.pools import Pool, Tally
from rules.systems.statement import Alias, Ask, Flag, Grade, Initiative, Main, Outcome, Step
from rules.systems.system import Roll, System

MAJOR = Outcome("major-effect", _("Success with a major effect"), Grade.GREAT)
MINOR = Outcome("minor-effect", _("Success with a minor effect"), Grade.GREAT)


def level(ask: Ask) -> int:
    eased = ask["trained"] + 2 * ask["specialized"] + ask["assets"] + ask["effort"] + ask["eased"]
    return ask.n - eased + ask["inability"] + ask["hindered"]


def pools(ask: Ask) -> list[Pool]:
    return [Pool(1, 20, TOTAL)] if level(ask) > 0 else []


def judge(ask: Ask, t: Tally) -> Outcome:
    if (steps := level(ask)) > 0 and plus_mod(ask, t) < 3 * steps:
        return FAILURE
    return MAJOR if t["dice"] == 20 else MINOR if t["dice"] == 19 else SUCCESS


def tell(ask: Ask, t: Tally) -> Iterator[Text]:
    if level(ask) <= 0:
        yield _("Routine: no roll is needed")
        return
    yield added(t["dice"], ask.mod, vs=3 * level(ask))
    yield _("Level {level}", level=level(ask))
    if (damage := t["dice"] - 16) > 0 and judge(ask, t) is not FAILURE:
        yield (
            _("On an attack, +{damage} damage", damage=damage)
            if damage < 3
            else _("On an attack, +{damage} damage in place of the effect", damage=damage)
        )


def steps(roll: Roll) -> Iterator[Step]:
    if roll.throws and (roll.outcome is FAILURE or roll.flags):
        yield Step("reroll", _("Reroll for 1 XP"), "xp", roll.request.pools, merit=dice)


SYSTEM = System(
    "cypher",
    "Cypher System",
    "cypher 5 trained effort 2",
    Main("LEVEL [±M]", 0, 10, "apart"),
    (
        flag("trained", group="skill"),
        flag("specialized", "specialised", group="skill"),
        flag("inability", group="skill"),
        count("assets", "asset", most=2),
        count("effort"),
        count("eased"),
        count("hindered"),
    ),
    outcomes=(MAJOR, MINOR, SUCCESS, FAILURE),
    total=plus_mod,
    pools=pools,
    judge=judge,
    tell=tell,
    steps=steps,
    flags=(Flag("intrusion", _("GM intrusion"), lambda ask, t: t["dice"] == 1),),
    also=("numenera",),
    spellings=(Alias("(?:vs|level) ?([0-9]+)", "+0 {1}"),),
    aliases=(maiden("cs 3", "cs ?([0-9]+)", "cypher {1}"),),
    sheet=None,
    initiative=Initiative("1d20+{}"),
    credit="Compatible with the Cypher System. This product is an independent production and is "
    "not affiliated with Monte Cook Games, LLC. It is published under the Cypher System Open "
    "License, found at http://csol.montecookgames.com. CYPHER SYSTEM and its logo are trademarks "
    "of Monte Cook Games, LLC in the U.S.A. and other countries. All Monte Cook Games characters "
    "and character names, and the distinctive likenesses thereof, are trademarks of Monte Cook "
    "Games, LLC.",
    notes=("Unconfirmed: after a reroll for XP, the better roll stands.",),
)
