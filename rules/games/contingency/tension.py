"""The GM's Tension Tokens."""

from rules.engine.play import Play
from rules.errors import RuleError
from rules.games.contingency.game import Contingency
from rules.games.contingency.sheet import MAX_TOKENS
from rules.games.contingency.stage import act_of, change_stage, stage_of
from rules.moves.character_lookup import find_any
from rules.text import counted, fold

SCENE, ACT = "scene", "act"


def change(play: Play, by: int, pool: str = SCENE) -> None:
    """Gain tokens, or spend them if `by` is negative. `pool` may name a character or a foe."""
    play.require_game(Contingency)
    play.require_gm("gain or spend Tension Tokens")
    if fold(pool) == SCENE:
        tokens = _moved(play, "the scene", stage_of(play.table).scene_tokens, by)
        change_stage(play, scene_tokens=tokens)
    elif fold(pool) == ACT:
        act = act_of(play.table)
        tokens = _moved(play, "the Act", act.act_tokens, by)
        play.change_campaign(state=act.evolve(act_tokens=tokens))
    else:
        who = find_any(play, pool)
        play.private |= who.veiled
        play.change_sheet(
            who, tokens=_moved(play, who.name, int(who.sheet.numbers()["tokens"]), by)
        )


def _moved(play: Play, pool: str, tokens: int, by: int) -> int:
    if not 0 <= tokens + by <= MAX_TOKENS:
        problem = f"spend {-by}" if by < 0 else f"hold more than {MAX_TOKENS}"
        raise RuleError(f"With {counted(tokens, 'token')}, {pool} cannot {problem}.")
    verb = "spends" if by < 0 else "gains"
    play.note(f"The GM {verb} {counted(abs(by), 'Tension Token')}: {pool} has {tokens + by}.")
    return tokens + by
