"""A role's ping notifies only if the role is mentionable, or the bot has Mention Everyone.

The invite leaves that permission out, as it would let a GM ping any role through the bot.
"""

from collections.abc import Iterable

from bot.delivery import notices
from bot.delivery.reply import Reply

_REMEMBERED = 5000


class RolePings:
    def __init__(self) -> None:
        self._told: set[tuple[int, int]] = set()

    async def tell_if_silent(self, reply: Reply, roles: Iterable[int]) -> None:
        """Each person is told once of each role."""
        interaction = reply.interaction
        if interaction.guild is None or interaction.app_permissions.mention_everyone:
            return
        for role in filter(None, map(interaction.guild.get_role, roles)):
            if not role.mentionable and (told := (interaction.user.id, role.id)) not in self._told:
                if len(self._told) >= _REMEMBERED:
                    self._told.clear()
                self._told.add(told)
                await reply.note(notices.silent_role(role.id))
