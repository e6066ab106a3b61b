"""A group's game on one server."""

from rules.model import AnyKind, Model
from rules.table.actor import Actor
from rules.table.ledger import Ledger
from rules.text import Name


class Campaign(Model):
    id: str
    guild: int
    name: Name
    game: str
    state: AnyKind[Ledger]
    gm_users: tuple[int, ...] = ()
    gm_roles: tuple[int, ...] = ()
    house_rules: dict[str, str] = {}
    playing: dict[int, str] = {}
    """The character that each player chose with `/character use`."""
    characters_made: int = 0
    act: int = 1
    archived: bool = False
    maker: str = ""
    """The `Actor.tag` of whoever made or imported it."""

    def is_gm(self, actor: Actor) -> bool:
        return actor.user in self.gm_users or not actor.roles.isdisjoint(self.gm_roles)
