"""GMs: offered, appointed and stood down."""

from bot.cards.actions import Action
from bot.cards.card import Button, Card, Ping, Style
from bot.cards.markup import bold, esc, mention, mention_role, small
from bot.cards.render import Cards, event_card
from rules.moves import appointments
from rules.state.gms import Appointment
from rules.state.table import Table

ANSWER = Action("campaign.gm", appointments.answer)


def appointee(one: Appointment) -> str:
    return mention_role(one.id) if one.is_role else mention(one.id)


def offer_key(one: Appointment) -> str:
    return f"gm {one.id} {one.place}"


def _post(one: Appointment, table: Table) -> str:
    return f"a GM of {bold(table.campaign.name)}" + (f" in <#{one.place}>" if one.place else "")


@event_card.register
def _changed(event: appointments.GmChanged, table: Table) -> Cards:
    one, now = event.appointment, "now" if event.appointed else "no longer"
    return Card(lines=[f"{appointee(one)} is {now} {_post(one, table)}."])


@event_card.register
def _offered(event: appointments.GmOffered, table: Table) -> Cards:
    one, campaign = event.appointment, table.campaign.id
    lines = [
        f"{esc(event.by)} asks {appointee(one)} to be {_post(one, table)}.",
        small("A GM is mentioned when play waits for one, and gets hidden rolls by DM."),
    ]
    controls = [
        Button("Accept", ANSWER(campaign, one.id, one.place, True), Style.MAIN),
        Button("Decline", ANSWER(campaign, one.id, one.place, False)),
    ]
    return Card(lines=lines, controls=controls, ping=Ping((one.id,)), offers=offer_key(one))


@event_card.register
def _offer_ended(event: appointments.OfferEnded, table: Table) -> Cards:
    return ()
