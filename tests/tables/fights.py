"""A fight under way in each game."""

_BEAST = "hp {number}0, ac 1{number}, claw +{number} 1d6+{number} slashing prone, resist fire"
_HERO = "hp 12, ac 12, con +1, axe +5 1d8 slashing, smite 1d6 level 1, slots 2, hit dice 2d8"
_BEASTS = {
    "5e": _BEAST + ", gas con dc 1{number} 1d6 poison recharge 5, multiattack 2 claw",
    "pf2": _BEAST + ", gas fort dc 1{number} 1d6 poison plus 1d4 persistent acid",
}
SHEETS = {
    "5e": f"{_HERO}, bless: level 1 (concentration), blast dex dc 12 2d6 fire, mend 1d4 healing",
    "pf2": f"{_HERO}, fear will dc 15 frightened 2, blast ref dc 12 2d6 fire, mend 1d4 healing",
}
"""Where nobody can fight without one."""
FOES = {
    "astro-inferno": "/astro foe name:{name} kind:champion mortality:{number}",
    "contingency": "/contingency foe name:{name} tokens:{number}",
    "flagstone": "/flagstone foe name:{name} health:{number}0 sheet:avoidance {number}",
    "anima-prime": "/anima foe name:{name} defense:{number}",
    "freeform": "/track add name:{name} init:10 hp:{number}",
    **{
        game: f"/track add name:{{name}} init:10 numbers:{sheet}" for game, sheet in _BEASTS.items()
    },
}


def foe(game, name, number=3):
    return "gm: " + FOES[game].format(name=name, number=number)


def fight(game, name="Imp"):
    sheets = [f"{who}: /track sheet text:{SHEETS[game]}" for who in ("ana", "bo") if game in SHEETS]
    sheets = "\n".join(sheets)
    return f"""
        gm: /conflict start game:{game} name:The Pit
        {sheets}
        ana: /conflict join
        bo: /conflict join
        {foe(game, name)}
        gm: /goal add name:Bar the gate difficulty:2
    """
