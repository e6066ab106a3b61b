"""A campaign arrives from a file, and its conflicts find channels."""

from collections.abc import Collection

from rules.errors import RuleError
from rules.table.events import Asked
from rules.table.moves import campaigns
from rules.table.play import Play
from rules.table.records import Binding, Imported, Relocation
from rules.table.scene import Scene
from rules.table.table import Table
from rules.text import counted


def require_room(play: Play) -> None:
    campaigns.require_free_channel(play)
    campaigns.require_room(play)


def adopt(play: Play, table: Table, roles: Collection[int]) -> None:
    """The importer joins its GMs. `roles` are the ones that this server has."""
    require_room(play)
    campaign, actor = table.campaign, play.actor
    name = campaigns.free_name(play, campaign.name)
    gms = campaign.gm_users
    play.maybe_table = table
    play.change_campaign(
        name=name,
        archived=False,
        maker=actor.tag,
        gm_users=gms if actor.user in gms else (*gms[: campaigns.MAX_GMS - 1], actor.user),
        gm_roles=[role for role in campaign.gm_roles if role in roles],
    )
    play.keep(Imported(campaign.id))
    play.keep(Binding(actor.channel, campaign.id))
    party = counted(len(table.party()), "character")
    play.note(f"{name} is imported here: {party}, with {actor.name} as GM.")
    _ask_again(play)
    if parked(table):
        play.whisper(
            f"{counted(len(parked(table)), 'other scene')} of it paused mid-play. Run "
            "/campaign bind in another channel to resume there."
        )


def parked(table: Table) -> list[Scene]:
    """What was under way in the campaign's other channels, under a number that no channel has."""
    scenes = [scene for scene in table.scenes.values() if scene.channel < 0 and scene.busy]
    return sorted(scenes, key=lambda scene: -scene.channel)


def resume(play: Play, place: int) -> None:
    """Carry on with a parked scene in this channel."""
    play.require_gm("resume an imported scene")
    t, here = play.table, play.table.channel
    scene = next((scene for scene in parked(t) if scene.channel == place), None)
    if scene is None:
        raise RuleError("That is already resumed. /campaign show lists any that are left.")
    if play.scene.busy or play.scene.goals:
        raise RuleError("This channel is mid-scene. Run /campaign bind in a free one.")
    scenes = {channel: other for channel, other in t.scenes.items() if channel != place}
    scenes[here] = scene.evolve(channel=here)
    play.maybe_table = Table(t.game, t.campaign, t.characters, scenes, here)
    for who in t.characters.values():
        if who.channel == place:
            play.change(who, channel=here)
    play.keep(Relocation(place))
    play.note(f"{scene.conflict.name if scene.conflict else 'The scene'} resumes here.")
    _ask_again(play)


def _ask_again(play: Play) -> None:
    for prompt in play.scene.waits:
        play.emit(Asked(prompt))
