"""An imported campaign's other channels wait, each with its scene and log, to be resumed."""

from dataclasses import dataclass, replace
from zlib import crc32

from rules.engine.events import Asked, Event
from rules.engine.play import Play
from rules.engine.records import Relocation
from rules.errors import RuleError
from rules.message import Text, _
from rules.moves import fate_rolls, sealing
from rules.state.scene import Scene
from rules.state.secrets import SealedPrompt
from rules.state.table import Table

_SPAN = 2**40 - 87  # a prime, so that channels' ids spread evenly over it


@dataclass(frozen=True, slots=True)
class Parked:
    place: int
    scene: Scene | None
    """In a list, only if it is in mid-play: there may be thousands of idle ones."""
    last_line: Text
    """Of its log, by which a GM can tell it."""


class Resumable(Event):
    parked: list[Parked]


def places_of(campaign: str) -> range:
    """The numbers of its parked places. They are negative, as no channel's id is."""
    end = -(crc32(campaign.encode()) % 2**22) * _SPAN
    return range(end - _SPAN, end)


def place_for(campaign: str, was: int) -> int:
    """`was` is the channel that it came from or, if the file does not say, its number there."""
    return places_of(campaign)[-1 - was % _SPAN]


def parked(play: Play) -> list[Parked]:
    """Those in mid-play come first."""
    id, scenes = play.campaign.id, play.table.scenes
    logs = play.records.last_lines(id, places_of(id))
    places = {*play.records.parked_places(id), *scenes, *logs}
    found = [Parked(p, scenes.get(p), logs.get(p, "")) for p in places if p < 0]
    return sorted(found, key=lambda one: (not (one.scene and one.scene.busy), -one.place))


def on_bind(play: Play) -> None:
    """A channel gets its own play back. Any other goes only where a GM picks."""
    left, own = parked(play), place_for(play.campaign.id, play.table.channel)
    returning = _whole(play, left, own)
    if returning and not _in_the_way(play, returning):
        _resume(play, returning)
    elif left:
        play.emit(Resumable(left))


def resume(play: Play, place: int) -> None:
    """Carry on with a parked place in this channel."""
    play.require_campaign_gm(_("resume an imported scene"))
    found = _whole(play, parked(play), place)
    if found is None:
        raise RuleError(_("That is already resumed. /campaign show lists any that are left."))
    if _in_the_way(play, found):
        raise RuleError(_("This channel is mid-scene. Run /campaign bind in a free one."))
    _resume(play, found)


def reopen(play: Play) -> None:
    """Roll this channel's covered dice anew, and post its waits."""
    fate_rolls.cover_again(play)
    for prompt in play.scene.waits:
        if isinstance(prompt, SealedPrompt) and not prompt.secret:
            play.note(_("A sealed die that was waiting is rolled anew, under a new seal."))
            play.revise(sealing.with_sealed_die(play, prompt))
    for prompt in play.scene.waits:
        play.emit(Asked(prompt))


def _whole(play: Play, left: list[Parked], place: int) -> Parked | None:
    found = next((one for one in left if one.place == place), None)
    if found is None or found.scene:
        return found
    return replace(found, scene=play.records.parked_scene(play.campaign.id, place))


def _in_the_way(play: Play, parked: Parked) -> bool:
    return parked.scene is not None and (play.scene.busy or bool(play.scene.goals))


def _resume(play: Play, parked: Parked) -> None:
    t, here, scene = play.table, play.table.channel, parked.scene
    if scene:
        scenes = {channel: other for channel, other in t.scenes.items() if channel != parked.place}
        scenes[here] = scene.evolve(channel=here, parents=play.actor.parents)
        play.maybe_table = Table(t.game, t.campaign, t.characters, scenes, here, t.parents)
    for who in t.characters.values():
        if who.channel == parked.place:
            play.change(who, channel=here)
    play.keep(Relocation(parked.place))
    name = scene.conflict.title if scene and scene.conflict else _("The scene")
    play.note(_("{name} resumes here, with its log.", name=name))
    if scene:
        reopen(play)
    else:
        fate_rolls.cover_again(play)
