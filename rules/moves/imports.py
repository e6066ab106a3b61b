"""A campaign arrives from a file."""

from rules.engine.play import Play
from rules.engine.records import Binding, Imported
from rules.moves import campaigns, parking
from rules.state.table import Table
from rules.text import counted


def require_room(play: Play) -> None:
    campaigns.require_free_channel(play)
    campaigns.require_room(play)


def adopt(play: Play, table: Table) -> None:
    """The importer is its one GM, as a file can name anyone."""
    require_room(play)
    campaign, actor = table.campaign, play.actor
    name = campaigns.free_name(play, campaign.name)
    play.maybe_table = table
    play.change_campaign(
        name=name,
        archived=False,
        maker=actor.tag,
        gm_users=[actor.user],
        gm_roles=[],
        channel_gms=[],
        gm_offers=[],
    )
    play.keep(Imported(campaign.id))
    play.keep(Binding(actor.channel, campaign.id))
    party = counted(len(table.party()), "character")
    play.note(f"{name} is imported here: {party}, with {actor.name} as GM.")
    parking.reopen(play)
    if left := parking.parked(play):
        play.whisper(
            f"{counted(len(left), 'other scene')} of it can be resumed, log and all. Run "
            "/campaign bind in the channel that one came from, or pick it in any other."
        )
        play.emit(parking.Resumable(left))
