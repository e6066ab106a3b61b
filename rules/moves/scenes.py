"""Scenes, which belong to a channel, and Acts, which belong to the campaign."""

from rules.engine.events import Event
from rules.engine.play import Play
from rules.errors import RuleError
from rules.message import _
from rules.moves import conflicts, fate_rolls, goals, retirement
from rules.moves.final_moments import retire
from rules.state.character import Status
from rules.state.prompt import Lasts


class SceneBegan(Event):
    act: int
    number: int
    new_act: bool


class SceneInDoubt(Event):
    moment: str
    new_act: bool
    long_rest: bool


def next_scene(
    play: Play, new_act: bool = False, long_rest: bool = False, confirmed: str | None = None
) -> None:
    """End this channel's scene, and any conflict in it. Other channels play on."""
    play.require_gm(_("change the scene"))
    if new_act:
        play.require_campaign_gm(_("begin an act"))
    conflicts.require_nobody_choosing(play)
    moment = f"{play.campaign.act}.{play.scene.number}"
    if confirmed not in (None, moment):
        raise RuleError(_("That scene is already over. Use /scene next to end this one."))
    unsettled = fate_rolls.covered(play.table) or (
        play.in_conflict and goals.open_goals(play.table)
    )
    if confirmed is None and (new_act or unsettled):
        play.emit(SceneInDoubt(moment, new_act, long_rest))
        return
    _end_scene(play)
    if new_act:
        play.change_campaign(act=play.campaign.act + 1)
        play.chronicle(_("Act {act} began.", act=play.campaign.act))
    play.change_scene(number=1 if new_act else play.scene.number + 1)
    play.emit(SceneBegan(play.campaign.act, play.scene.number, new_act))
    for who in play.table.party():
        if new_act and who.status is Status.EXITED:
            retirement.come_back(play, who)
    play.game.on_scene_start(play, new_act, long_rest)


def _end_scene(play: Play) -> None:
    if play.in_conflict:
        conflicts.end(play)
    doomed = fate_rolls.reveal(play, None)
    here = [who for who in play.table.party() if who.channel == play.table.channel]
    for who in doomed + [who for who in here if who.status is Status.RETIRING]:
        retire(play, who)
    play.drop(lambda prompt: prompt.lasts <= Lasts.SCENE)
    goals.clear_settled(play)
    play.game.on_scene_end(play)
