"""A campaign arrives from a file."""

from rules.engine.play import Play
from rules.engine.records import Binding, Imported
from rules.message import ngettext
from rules.moves import campaigns, parking
from rules.state.table import Table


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
    play.note(
        ngettext(
            "{campaign} is imported here: {count} character, with {gm} as GM.",
            "{campaign} is imported here: {count} characters, with {gm} as GM.",
            len(table.party()),
            campaign=name,
            gm=actor,
        )
    )
    parking.reopen(play)
    if left := parking.parked(play):
        play.whisper(
            ngettext(
                "{count} other scene of it can be resumed, log and all. Run "
                "/campaign bind in the channel that one came from, or pick it in any other.",
                "{count} other scenes of it can be resumed, log and all. Run "
                "/campaign bind in the channel that one came from, or pick it in any other.",
                len(left),
            )
        )
        play.emit(parking.Resumable(left))
