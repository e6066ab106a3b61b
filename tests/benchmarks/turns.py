"""For each game: the GM's set-up, then a cycle of everyday moves that each change the board.

Where a move spends something, a `/set` gives it back, so that the fight never ends.
"""


def refill(who, field, value):
    return "set", {"who": who, "field": field, "value": value}


def astro_inferno(players):
    setup = [("astro foe", {"name": "Imp", "mortality": 5, "count": 4})]
    checks = [("astro check", {"as": who, "skill": "stealth"}) for who in players]
    return setup, [*checks, ("astro verse", {})]


def contingency(players):
    setup = [("contingency foe", {"name": "Imp", "count": 4})]
    setup += [("contingency sheet", {"as": who, "text": "Grace 3"}) for who in players]
    rolls = [
        ("contingency roll", {"as": who, "attribute": "Grace", "push": True}) for who in players
    ]
    return setup, rolls + [refill(who, "grace marks", "0") for who in players]


def flagstone(players):
    setup = [("flagstone foe", {"name": "Imp", "health": 9999, "count": 4})]
    acts = [
        ("flagstone act", {"as": who, "target": f"Imp {n}"}) for n, who in enumerate(players, 1)
    ]
    return setup, acts * 2 + [refill(who, "breath", "14") for who in players]


def anima_prime(players):
    setup = [("anima foe", {"name": "Imp", "count": 4})]
    everyone = [*players, *(f"Imp {n}" for n in range(1, 5))]
    maneuvers = [("anima maneuver", {"as": who, "skill": "2", "dice": 2}) for who in everyone]
    # A failed maneuver spends nothing, so only a refill of the other parity is sure to show.
    refills = [[refill(who, "action", full) for who in everyone] for full in ("9", "10")]
    return setup, maneuvers * 3 + refills[0] + maneuvers * 3 + refills[1]


def freeform(players):
    setup = [("track add", {"name": "Imp", "hp": "900", "init": "+2", "count": 4})]
    changes = ["-2d6+3", "+1d4", "-7", "=500"]
    return setup, [("track hp", {"who": "Imp 1", "change": change}) for change in changes]


def d20(players):
    """Each attack spends a counter that the board shows, as a miss would not change it."""
    setup = [
        ("track add", {"name": "Imp", "numbers": "hp 9000, ac 5", "count": 4, "secret": "none"})
    ]
    sheet = "hp 30, ac 16, str 16, dex 14, con 14, stealth +4, sword +25 1d8+3 slashing"
    sheet += " costs 1 legendary actions, legendary actions 9999, slots 4 2"
    setup += [("track sheet", {"as": who, "text": sheet}) for who in players]
    attacks = [
        ("track attack", {"as": who, "with": "sword", "target": f"Imp {n}"})
        for n, who in enumerate(players, 1)
    ]
    return setup, [
        *attacks * 4,
        ("track hp", {"who": "Imp 1, Imp 2, Imp 3, Imp 4", "change": "=9000"}),
    ]


TURNS = {
    "astro-inferno": astro_inferno,
    "contingency": contingency,
    "flagstone": flagstone,
    "anima-prime": anima_prime,
    "5e": d20,
    "pf2": d20,
    "freeform": freeform,
}
