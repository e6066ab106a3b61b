"""The GM's Tension Tokens."""

from rules.engine.play import Play
from rules.errors import RuleError
from rules.games.contingency.game import Contingency
from rules.games.contingency.sheet import MAX_TOKENS
from rules.games.contingency.stage import act_of, change_stage, stage_of
from rules.message import Text, _, joined, ngettext
from rules.moves.character_lookup import find_any
from rules.text import fold

SCENE, ACT = "scene", "act"


def change(play: Play, by: int, pool: str = SCENE) -> None:
    """Gain tokens, or spend them if `by` is negative. `pool` may name a character or a foe."""
    play.require_game(Contingency)
    play.require_gm(_("gain or spend Tension Tokens"))
    if fold(pool) == SCENE:
        tokens = _moved(play, _("the scene"), stage_of(play.table).scene_tokens, by)
        change_stage(play, scene_tokens=tokens)
    elif fold(pool) == ACT:
        act = act_of(play.table)
        tokens = _moved(play, _("the Act"), act.act_tokens, by)
        play.change_campaign(state=act.evolve(act_tokens=tokens))
    else:
        who = find_any(play, pool)
        play.private |= who.veiled
        play.change_sheet(who, tokens=_moved(play, who, int(who.sheet.numbers()["tokens"]), by))


def _moved(play: Play, pool: Text, tokens: int, by: int) -> int:
    left = tokens + by
    if left < 0:
        raise RuleError(
            ngettext(
                "With {count} token, {pool} cannot spend {cost}.",
                "With {count} tokens, {pool} cannot spend {cost}.",
                tokens,
                pool=pool,
                cost=-by,
            )
        )
    if left > MAX_TOKENS:
        raise RuleError(
            ngettext(
                "With {count} token, {pool} cannot hold more than {most}.",
                "With {count} tokens, {pool} cannot hold more than {most}.",
                tokens,
                pool=pool,
                most=MAX_TOKENS,
            )
        )
    if by < 0:
        moved = ngettext(
            "The GM spends {count} Tension Token", "The GM spends {count} Tension Tokens", -by
        )
    else:
        moved = ngettext(
            "The GM gains {count} Tension Token", "The GM gains {count} Tension Tokens", by
        )
    play.note(joined(": ", (moved, _("{pool} has {left}.", pool=pool, left=left))))
    return left
