"""What many people draw on, and how much of it one of them may hold."""

from dataclasses import dataclass

from rules.errors import RuleError
from rules.message import Text, _, capital, decimal, spaced
from rules.state.character import MAX_CHARACTERS
from rules.state.counter import MAX_COUNTERS
from rules.state.scene import MAX_COMBATANTS, MAX_PROMPTS


@dataclass(frozen=True, slots=True)
class Cap:
    """Play and import both obey `most`. Only growth is refused: what is stored always opens."""

    place: Text
    """With its article, as in "a server"."""
    things: Text
    most: int
    remedy: Text
    share: int | None = None
    """One person's part of it, where others than a GM can add to it."""

    def require_room(self, held: int, own: int = 0, *, exempt: bool = False, more: int = 1) -> None:
        """`own` is the actor's part of what is `held`. Whoever runs the place is `exempt`."""
        if held + more > self.most:
            full = _(
                "{place} holds {most} {things}.",
                place=capital(self.place),
                most=decimal(self.most),
                things=self.things,
            )
            raise RuleError(spaced(full, self.remedy))
        if self.share is not None and not exempt and own + more > self.share:
            used_up = _(
                "One person's share of {place} is {share} {things}, and yours is used up.",
                place=self.place,
                share=self.share,
                things=self.things,
            )
            raise RuleError(spaced(used_up, self.remedy))

    def require_within(self, held: int) -> None:
        if held > self.most:
            raise RuleError(
                _(
                    "{place} holds {most} {things}, not {held}",
                    place=self.place,
                    most=decimal(self.most),
                    things=self.things,
                    held=decimal(held),
                )
            )


_CAMPAIGN = _("a campaign")
_DELETE = _("Use /character delete.")
_SETTLE = _("Answer some with /waiting, where a GM can also cancel them.")

CAMPAIGNS = Cap(_("a server"), _("campaigns"), 200, _("Use /campaign delete."), share=20)
CHARACTERS = Cap(_CAMPAIGN, _("characters"), MAX_CHARACTERS, _DELETE, share=20)
ROSTER = Cap(_("a roster"), _("foes"), MAX_CHARACTERS, _DELETE)
FOES = Cap(
    _CAMPAIGN, _("foes and allies in conflicts"), 2000, _("Use /conflict close on old ones.")
)
SCENES = Cap(_CAMPAIGN, _("channels with a conflict or a wait"), 200, _SETTLE, share=20)
COMBATANTS = Cap(
    _("a conflict"), _("combatants"), MAX_COMBATANTS, _("Use /conflict remove."), share=20
)
_UNCOUNT = _("Use /counter remove.")
COUNTERS = Cap(_("a character"), _("counters"), MAX_COUNTERS, _UNCOUNT)
PARTY_COUNTERS = Cap(_("the party"), _("counters"), MAX_COUNTERS, _UNCOUNT, share=5)
WAITS = Cap(_("a channel"), _("waits"), MAX_PROMPTS, _SETTLE, share=50)
