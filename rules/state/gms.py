"""Who runs a campaign, or one of its channels."""

from typing import NamedTuple

from rules.model import Model
from rules.state.actor import Actor


class Gms(NamedTuple):
    users: tuple[int, ...]
    roles: tuple[int, ...]

    def include(self, actor: Actor) -> bool:
        return actor.user in self.users or not actor.roles.isdisjoint(self.roles)


class Appointment(Model):
    id: int
    is_role: bool = False
    place: int | None = None
    """A channel, with all that is in it. None for the whole campaign."""


class Offer(Model):
    """An appointment that waits for its person's yes."""

    appointment: Appointment
    by: int
