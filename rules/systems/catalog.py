"""Every system that Undercup knows. To add one, write its file and list it here.

`LIBRARY.find` is for a campaign's game, and `LIBRARY.suggest` for autocomplete. The manual is
`NOTICE`, `peers.NOTATIONS`, and each system's name, usage, example, outcomes, aliases, notes
and credit.
"""

from rules.systems.library import (
    alien,
    blades,
    coc,
    cofd,
    cpr,
    cypher,
    daggerheart,
    dg,
    dh,
    dragonbane,
    drawsteel,
    dsa,
    exalted,
    fate,
    fifth,
    genesys,
    gurps,
    ironsworn,
    l5r,
    lancer,
    minor,
    mothership,
    ordem,
    pbta,
    pf2,
    savage,
    sr,
    sta,
    sw25,
    tor,
    traveller,
    v5,
    weg,
    wfrp,
    wng,
    wod,
    yze,
)
from rules.systems.shelf import Shelf

NOTICE = (
    "Each game is named only to say which roll is meant. The names are their owners' trademarks, "
    "and none of the owners endorses Undercup or is affiliated with it."
)

_FILES = (
    fifth,
    pf2,
    coc,
    dg,
    wfrp,
    dh,
    mothership,
    gurps,
    traveller,
    pbta,
    blades,
    ironsworn,
    fate,
    daggerheart,
    lancer,
    cpr,
    dragonbane,
    drawsteel,
    v5,
    wod,
    cofd,
    exalted,
    sr,
    savage,
    yze,
    alien,
    genesys,
    sta,
    wng,
    l5r,
    tor,
    cypher,
    dsa,
    sw25,
    ordem,
    weg,
)

LIBRARY = Shelf((file.SYSTEM for file in _FILES), unlisted=minor.SYSTEMS)
