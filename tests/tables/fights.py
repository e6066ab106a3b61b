"""A fight under way in each game."""

FOES = {
    "astro-inferno": "/astro foe name:{name} kind:champion mortality:{number}",
    "contingency": "/contingency foe name:{name} tokens:{number}",
    "flagstone": "/flagstone foe name:{name} health:{number}0 sheet:avoidance {number}",
    "anima-prime": "/anima foe name:{name} defense:{number}",
    "freeform": "/track add name:{name} init:10 hp:{number}",
}


def foe(game, name, number=3):
    return "gm: " + FOES[game].format(name=name, number=number)


def fight(game, name="Imp"):
    return f"""
        gm: /conflict start game:{game} name:The Pit
        ana: /conflict join
        bo: /conflict join
        {foe(game, name)}
        gm: /goal add name:Bar the gate difficulty:2
    """
