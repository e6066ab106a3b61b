"""Making adversity."""

from collections.abc import Mapping

from rules.engine.play import Play
from rules.games.anima_prime.game import AnimaPrime
from rules.games.anima_prime.house_rules import NEW_FOE
from rules.moves import foes
from rules.state.character import Secrecy


def make_foe(
    play: Play,
    name: str,
    text: str = "",
    numbers: Mapping[str, object] | None = None,
    count: int = 1,
    secret: Secrecy | None = None,
    ally: bool = False,
) -> None:
    play.require_game(AnimaPrime)
    sheet = NEW_FOE.new(play.table.rules).pasted(text).with_fields({**(numbers or {})})
    foes.muster(play, name, sheet, count, secret, ally)
