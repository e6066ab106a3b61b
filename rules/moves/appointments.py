"""Making and unmaking GMs. None of it can be undone, so that no right comes back unasked."""

from collections.abc import Collection, Iterable

from rules.engine.events import Event
from rules.engine.play import Play
from rules.engine.records import RightsChange
from rules.errors import RuleError
from rules.message import Person, _
from rules.moves import campaigns
from rules.state.campaign import Campaign
from rules.state.gms import Appointment, Offer

MAX_GMS = 25
MAX_GMS_OF_A_CHANNEL = 10
MAX_CHANNEL_GMS = 200
MAX_OFFERS = 25


class GmChanged(Event):
    appointment: Appointment
    appointed: bool


class GmOffered(Event):
    by: Person
    appointment: Appointment


class OfferEnded(Event):
    appointment: Appointment


def appoint(play: Play, wanted: Appointment, name: str | None, within: Collection[int]) -> None:
    """Anyone with Manage Server may, so a GM who leaves orphans nothing.

    `within` is what the appointment's channel sits in.
    """
    actor, campaign = play.actor, _turn_to(play, name)
    if not actor.manages_server:
        play.require_campaign_gm(_("appoint a GM, or someone with Manage Server"))
        if wanted.is_role:
            raise RuleError(
                _("Appointing a role needs Manage Server. Appoint people one at a time.")
            )
    if wanted.place and {wanted.place, *within}.isdisjoint(play.records.places(campaign.id)):
        raise RuleError(
            _(
                "That channel does not play {campaign}. Use /campaign bind there.",
                campaign=campaign.name,
            )
        )
    if wanted in campaign.appointments:
        raise RuleError(_("They are already a GM. See /campaign show."))
    themselves = not wanted.is_role and wanted.id == actor.user
    if not (themselves and actor.manages_server and wanted.place is None):
        _require_room(campaign, wanted)
    if themselves or actor.manages_server:
        _grant(play, wanted)
        return
    offers = _other_offers(campaign, wanted)
    if len(offers) >= MAX_OFFERS:
        raise RuleError(
            _("{most} people have yet to answer. Withdraw one with “remove”.", most=MAX_OFFERS)
        )
    _record(play, campaign.appointments, [*offers, Offer(appointment=wanted, by=actor.user)])
    play.emit(GmOffered(actor.label, wanted))


def answer(play: Play, campaign_id: str, user: int, place: int | None, accepted: bool) -> None:
    if user != play.actor.user:
        raise RuleError(_("That offer is for someone else."))
    play.maybe_table = table = play.records.table(campaign_id)
    wanted = Appointment(id=user, place=place)
    if table is None or all(offer.appointment != wanted for offer in table.campaign.gm_offers):
        raise RuleError(_("That offer is answered or withdrawn. /campaign show lists the GMs."))
    campaign = table.campaign
    if accepted:
        _require_room(campaign, wanted)
        _grant(play, wanted)
    else:
        _record(play, campaign.appointments, _other_offers(campaign, wanted))
        play.note(
            _("{who} declines to be a GM of {campaign}.", who=play.actor, campaign=campaign.name)
        )


def stand_down(play: Play, who: Appointment, name: str | None) -> None:
    """With no channel named, from everything. Offers to them go too, and any that they made."""
    actor, campaign = play.actor, _turn_to(play, name)
    if not actor.manages_server and (who.is_role or who.id != actor.user):
        play.require_campaign_gm(_("stand a GM down, or someone with Manage Server"))

    def goes(one: Appointment) -> bool:
        return one.id == who.id and who.place in (None, one.place)

    held = any(map(goes, campaign.appointments))
    if not (held or any(goes(offer.appointment) for offer in campaign.gm_offers)):
        raise RuleError(
            _("They are not a GM of that channel. See /campaign show.")
            if who.place
            else _("They are not a GM. See /campaign show.")
        )
    offers = [
        offer
        for offer in campaign.gm_offers
        if not (goes(offer.appointment) or goes(Appointment(id=offer.by)))
    ]
    _record(play, [one for one in campaign.appointments if not goes(one)], offers)
    if any(campaign.gms()) and not any(play.campaign.gms()):
        raise RuleError(_("A campaign needs a GM. Appoint the next one first."))
    if held:
        play.emit(GmChanged(who, appointed=False))
    else:
        play.note(_("An offer to be a GM of {campaign} is withdrawn.", campaign=campaign.name))


def _turn_to(play: Play, name: str | None) -> Campaign:
    if name:
        play.maybe_table = campaigns.named(play, name)
    return play.campaign


def _require_room(campaign: Campaign, wanted: Appointment) -> None:
    there = [one for one in campaign.appointments if one.place == wanted.place]
    if wanted.place is None:
        if sum(one.is_role == wanted.is_role for one in there) >= MAX_GMS:
            raise RuleError(
                _("A campaign has at most {most} GMs. Appoint a role instead.", most=MAX_GMS)
            )
    elif len(there) >= MAX_GMS_OF_A_CHANNEL or len(campaign.channel_gms) >= MAX_CHANNEL_GMS:
        raise RuleError(
            _(
                "A channel has at most {most} GMs of its own, and a campaign {in_all} of "
                "them. Stand one down first.",
                most=MAX_GMS_OF_A_CHANNEL,
                in_all=MAX_CHANNEL_GMS,
            )
        )


def _grant(play: Play, wanted: Appointment) -> None:
    _record(play, [*play.campaign.appointments, wanted], _other_offers(play.campaign, wanted))
    play.emit(GmChanged(wanted, appointed=True))


def _other_offers(campaign: Campaign, wanted: Appointment) -> list[Offer]:
    return [offer for offer in campaign.gm_offers if offer.appointment != wanted]


def _record(play: Play, appointments: Collection[Appointment], offers: Iterable[Offer]) -> None:
    offered = {offer.appointment for offer in play.campaign.gm_offers}
    play.change_campaign(
        gm_users=[one.id for one in appointments if not one.place and not one.is_role],
        gm_roles=[one.id for one in appointments if not one.place and one.is_role],
        channel_gms=[one for one in appointments if one.place],
        gm_offers=list(offers),
    )
    play.keep(RightsChange())
    for one in offered - {offer.appointment for offer in play.campaign.gm_offers}:
        play.emit(OfferEnded(one))
