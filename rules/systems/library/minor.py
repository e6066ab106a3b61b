"""Dice Maiden's rolls that plain notation cannot say. They roll, but no campaign plays them."""

from collections.abc import Callable
from itertools import pairwise
from re import Match

from rules.message import Text, _, bold, ngettext
from rules.systems.common import (
    FAILURE,
    MODIFIER,
    ROLLED,
    SUCCESS,
    TOTAL,
    VS,
    added,
    against,
    count,
    edged,
    flag,
    hits,
    maiden,
    number,
    plus_main,
    plus_mod,
    reaches,
    shows,
    successes,
    versus,
)
from rules.systems.pools import Chain, Kind, Pool, Tally
from rules.systems.statement import Alias, Ask, Flag, Grade, Main, Outcome
from rules.systems.system import System


def _rolled(ask: Ask, t: Tally) -> Outcome:
    return against(plus_mod(ask, t), ask.vs)


def _summed(ask: Ask, t: Tally) -> list[Text]:
    return [added(t["dice"], ask.mod, vs=ask.vs)]


def _sum(
    id: str,
    name: str,
    example: str,
    main: Main | None,
    pools: Callable[[Ask], list[Pool]],
    *aliases: Alias,
) -> System:
    return System(
        id,
        name,
        example,
        main,
        (VS,),
        pools,
        (SUCCESS, ROLLED, FAILURE),
        _rolled,
        plus_mod,
        _summed,
        aliases=aliases,
    )


DICE = Main("DICE [±M]", 1, 30, "apart")


def _silhouette(ask: Ask, t: Tally) -> int:
    return t["dice"] + max(0, t["sixes"] - 1) + ask.mod


SILHOUETTE = _sum(
    "silhouette",
    "Silhouette",
    "silhouette 3",
    DICE,
    lambda ask: [Pool(ask.n, 6, {"sixes": shows(6)}, peaks=TOTAL)],
    maiden("sil3", "sil([0-9]*)", lambda found: f"silhouette {found[1] or 1}"),
)._replace(
    total=_silhouette,
    judge=lambda ask, t: against(_silhouette(ask, t), ask.vs),
    tell=lambda ask, t: [added(t["dice"], max(0, t["sixes"] - 1), ask.mod, vs=ask.vs)],
)
COMBAT_DICE = _sum(
    "combatdice",
    "Conan's combat dice",
    "combatdice 4",
    DICE,
    lambda ask: [
        Pool(ask.n, 6, {"dice": (0, 1, 2, 0, 0, 1, 1).__getitem__, "effects": reaches(5)})
    ],
    maiden("cd", "cd", "combatdice 1"),
)._replace(
    tell=lambda ask, t: [
        *_summed(ask, t),
        ngettext("{count} effect", "{count} effects", t["effects"]),
    ]
)
PLOT_DICE = _sum(
    "plotdice",
    "Cosmere plot dice",
    "plotdice 3",
    DICE,
    lambda ask: [
        Pool(
            ask.n,
            6,
            {"dice": lambda face: 2 * face * (face < 3), "chances": reaches(5)},
            peaks={"trouble": shows(1, 2)},
        )
    ],
    maiden("3dp", "([0-9]*)dp", lambda found: f"plotdice {found[1] or 1}"),
)._replace(
    flags=(
        Flag("opportunity", _("Opportunity"), lambda ask, t: t["chances"]),
        Flag("complication", _("Complication"), lambda ask, t: t["trouble"]),
    )
)
GODBOUND = _sum(
    "godbound",
    "Godbound damage",
    "godbound 3 sides 8",
    Main("DICE", 1, 30),
    lambda ask: [
        Pool(ask.n, ask["sides"], {"dice": lambda face: (face > 1) + (face > 5) + 2 * (face > 9)})
    ],
    maiden(
        "gb 3d8 +2",
        "gb(?: [0-9]*d[0-9]+)? ?[-+] ?[0-9]+",
        refusal=_("Godbound's chart takes no modifier here."),
    ),
    maiden(
        "gb 3d8",
        "gb(?: ([0-9]*)d([0-9]+))?",
        lambda found: f"godbound {found[1] or 1} sides {found[2] or 20}",
    ),
)._replace(words=(number("sides", 2, 100, default=20), VS))
MARVEL = System(
    "marvel",
    "Marvel Multiverse",
    "marvel +2",
    MODIFIER,
    (VS,),
    lambda ask: [
        Pool(2, 6, TOTAL),
        Pool(
            1,
            6,
            {"dice": lambda face: 6 if face == 1 else face, "marvel": shows(1)},
            Kind("marvel", _("Marvel")),
        ),
    ],
    (SUCCESS, ROLLED, FAILURE),
    lambda ask, t: against(plus_main(ask, t), ask.vs),
    plus_main,
    lambda ask, t: [added(t["dice"], ask.n, vs=ask.vs)],
    flags=(Flag("fantastic", _("Fantastic"), lambda ask, t: t["marvel"]),),
    aliases=(
        maiden(
            "mm 2e", "mm [0-9]*[et]", refusal=_("Marvel's edges and troubles are not rolled here.")
        ),
        maiden("mm", "mm", "marvel"),
    ),
)
KILLING = System(
    "killing",
    "Hero System killing damage",
    "killing 3",
    Main("DICE [±M]", 0, 30, "apart"),
    (flag("half"),),
    lambda ask: [
        Pool(ask.n, 6, TOTAL),
        Pool(ask["half"], 3, TOTAL, Kind("half", _("Half die"))),
        Pool(1, 3, {"times": int}, Kind("stun", _("STUN multiplier"))),
    ],
    (ROLLED,),
    lambda ask, t: ROLLED,
    plus_mod,
    lambda ask, t: [
        _(
            "{body} BODY, {stun} STUN",
            body=added(t["dice"], ask.mod),
            stun=bold(plus_mod(ask, t) * t["times"]),
        )
    ],
    aliases=(
        maiden("2.5hsk", r"([0-9]+)(?:\.5hsk|hsk1)", "killing {1} half"),
        maiden("3hsk", "([0-9]*)hsk", lambda found: f"killing {found[1] or 1}"),
    ),
)


def _degrees(ask: Ask, t: Tally) -> Text:
    if (over := plus_main(ask, t) - ask["vs"]) >= 0:
        return ngettext("{count} degree of success", "{count} degrees of success", over // 5 + 1)
    return ngettext("{count} degree of failure", "{count} degrees of failure", -(over // 5))


MASTERMINDS = System(
    "mnm",
    "Mutants & Masterminds",
    "mnm +5",
    MODIFIER,
    (versus(default=10),),
    lambda ask: [Pool(1, 20, TOTAL)],
    (SUCCESS, FAILURE),
    lambda ask, t: against(plus_main(ask, t), ask.vs),
    plus_main,
    lambda ask, t: [added(t["dice"], ask.n, vs=ask.vs), _degrees(ask, t)],
)


def _lasers(ask: Ask) -> list[Pool]:
    mark = ask["number"]
    return [
        Pool(
            ask.n,
            6,
            {"hits": reaches(mark) if ask["feelings"] else mark.__ge__},
            peaks={"insight": shows(mark)},
        )
    ]


LASERS = System(
    "lasers",
    "Lasers & Feelings",
    "lasers 2 number 4",
    Main("DICE", 1, 30),
    (number("number", 2, 5, default=4), flag("feelings")),
    _lasers,
    (SUCCESS, FAILURE),
    lambda ask, t: against(t["hits"], 1),
    hits,
    lambda ask, t: [successes(t["hits"], None)],
    flags=(Flag("insight", _("Laser feelings"), lambda ask, t: t["insight"]),),
    aliases=(
        maiden("2lf4l", "([0-9]+)lf([0-9])l?", "lasers {1} number {2}"),
        maiden("2lf4f", "([0-9]+)lf([0-9])f", "lasers {1} number {2} feelings"),
    ),
)
WILD_OUTCOMES = (
    Outcome("triumph", _("Triumph"), Grade.GOOD),
    Outcome("conflict", _("Conflict"), Grade.MIXED),
    Outcome("disaster", _("Disaster"), Grade.BAD),
)


def _top(ask: Ask, t: Tally) -> int:
    return next((face for face in range(6, 1, -1) if t[str(face)]), 1)


WILD_WORLDS = System(
    "wildworlds",
    "Wild Worlds",
    "wildworlds 4 cut 2",
    Main("DICE", 1, 10),
    (count("cut"),),
    lambda ask: [
        Pool(ask.n, 6, {str(face): shows(face) for face in range(1, 7)}, keep=ask["cut"] - ask.n)
    ],
    WILD_OUTCOMES,
    lambda ask, t: WILD_OUTCOMES[0 if t["6"] else 1 if t["5"] or t["4"] else 2],
    _top,
    lambda ask, t: [_("Highest: {face}", face=bold(_top(ask, t)))],
    flags=(Flag("twist", _("Twist"), lambda ask, t: max(t[face] for face in "123456") > 1),),
    settle=lambda ask: _("There are no dice to roll.") if ask["cut"] >= ask.n else None,
    aliases=(maiden("ww4c2", "ww([0-9]+)(?:c([0-9]+))?", "wildworlds {1}[ cut {2}]"),),
)


def _house_pools(ask: Ask) -> list[Pool]:
    # A kept die is counted under each face that it reaches, since a kept pool has no peaks.
    reached = {str(face): reaches(face) for face in range(1, 7)}
    action = edged(2, 6, ask["boon"] - ask["bane"])._replace(sums={**TOTAL, **reached})
    return [action, Pool(1, 6, {"house": int}, Kind("house", _("House")))]


def _house_total(ask: Ask, t: Tally) -> int:
    return plus_main(ask, t) + t["house"] * ask["call"]


def _from_house(found: Match[str]) -> str:
    words = {"b": "boon", "n": "bane", "c": "call"}
    return " ".join(["darkesthouse", found[1], *(words[letter] for letter in found[2].lower())])


DARKEST_HOUSE = System(
    "darkesthouse",
    "The Darkest House",
    "darkesthouse +4 boon",
    MODIFIER,
    (flag("boon"), flag("bane"), flag("call"), VS),
    _house_pools,
    (SUCCESS, ROLLED, FAILURE),
    lambda ask, t: against(_house_total(ask, t), ask.vs),
    _house_total,
    lambda ask, t: [
        added(t["dice"], t["house"] * ask["call"], ask.n, vs=ask.vs),
        _("Gain 1 Doom") if ask["call"] else "",
    ],
    flags=(
        Flag(
            "house", _("The house acts"), lambda ask, t: ask["call"] or not t[str(t["house"] or 1)]
        ),
    ),
    aliases=(maiden("tdh4b", "tdh([0-9]+)([bn]?c?)", _from_house),),
)


def _witcher(chain: Chain) -> int:
    """A die after a 10 is added, and one after a 1 is taken away."""
    return chain[0] + sum(face if before == 10 else -face for before, face in pairwise(chain))


WITCHER = System(
    "witcher",
    "The Witcher",
    "witcher +5",
    MODIFIER,
    (),
    lambda ask: [Pool(1, 10, chains={"dice": _witcher}, explode=(1, 10))],
    (ROLLED,),
    lambda ask, t: ROLLED,
    plus_main,
    lambda ask, t: [added(t["dice"], ask.n)],
    also=("wit",),
)

ATTRIBUTE_DICE = (
    (1, 20),
    (1, 4),
    (1, 6),
    (1, 8),
    (1, 10),
    (2, 6),
    (2, 8),
    (2, 10),
    (3, 8),
    (3, 10),
    (4, 8),
)


def _open_legend(ask: Ask) -> list[Pool]:
    edge, (size, sides) = ask["adv"] - ask["dis"], ATTRIBUTE_DICE[ask.n]
    # Dice are kept by their first face, so that an explosion never decides which.
    pool = edged(size, sides, edge if ask.n else max(-1, min(1, edge)))._replace(
        explode=(sides,), rank=lambda total: min(total, sides)
    )
    return [Pool(1, 20, TOTAL, explode=(20,)), pool] if ask.n else [pool]


OPEN_LEGEND = System(
    "openlegend",
    "Open Legend",
    "openlegend 5 adv 2",
    Main("SCORE [±M]", 0, 10, "apart"),
    (count("adv"), count("dis")),
    _open_legend,
    (ROLLED,),
    lambda ask, t: ROLLED,
    plus_mod,
    _summed,
    aliases=(
        maiden(
            "ol5a2", "ol([0-9]+)(?:a([0-9]+))?(?:d([0-9]+))?", "openlegend {1}[ adv {2}][ dis {3}]"
        ),
    ),
)

SYSTEMS = (
    WITCHER,
    OPEN_LEGEND,
    SILHOUETTE,
    COMBAT_DICE,
    PLOT_DICE,
    GODBOUND,
    MARVEL,
    KILLING,
    MASTERMINDS,
    LASERS,
    WILD_WORLDS,
    DARKEST_HOUSE,
)
