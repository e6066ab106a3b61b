"""Who makes a move, and where."""

from hashlib import blake2s

from rules.frozen import frozen
from rules.message import Person, _

BOT_ABSENT = _(
    "The bot is not on this server, so only dice work here. For campaigns and conflicts, "
    "a server admin can add it with Add App on its profile."
)


@frozen
class Actor:
    user: int
    name: str
    guild: int | None
    channel: int
    parents: tuple[int, ...] = ()
    """What the channel sits in, nearest first: a thread's channel, then its category."""
    roles: frozenset[int] = frozenset()
    manages_server: bool = False
    acting_as: str | None = None
    """The `as` option: a character's name or id."""
    says: str = ""
    """The `say` option: narration for the action's card."""
    bot_absent: bool = False
    """They brought the app to a server that does not have the bot, so there is no table."""
    language: str = ""
    """That of their Discord app. A job has none."""

    @property
    def label(self) -> Person:
        return Person(self.user, self.name)

    @property
    def tag(self) -> str:
        """Marks what counts against their share of a cap. It is too short to say who they are."""
        return blake2s(b"%d" % self.user, digest_size=3).hexdigest()
