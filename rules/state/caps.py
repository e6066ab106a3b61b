"""What many people draw on, and how much of it one of them may hold."""

from dataclasses import dataclass

from rules.errors import RuleError
from rules.state.character import MAX_CHARACTERS
from rules.state.scene import MAX_COMBATANTS, MAX_PROMPTS


@dataclass(frozen=True, slots=True)
class Cap:
    """Play and import both obey `most`. Only growth is refused: what is stored always opens."""

    place: str
    things: str
    most: int
    remedy: str
    share: int | None = None
    """One person's part of it, where others than a GM can add to it."""

    def require_room(self, held: int, own: int = 0, *, exempt: bool = False, more: int = 1) -> None:
        """`own` is the actor's part of what is `held`. Whoever runs the place is `exempt`."""
        if held + more > self.most:
            raise RuleError(f"A {self.place} holds {self.most:,} {self.things}. {self.remedy}")
        if self.share is not None and not exempt and own + more > self.share:
            raise RuleError(
                f"One person's share of a {self.place} is {self.share} {self.things}, "
                f"and yours is used up. {self.remedy}"
            )

    def require_within(self, held: int) -> None:
        if held > self.most:
            raise RuleError(f"a {self.place} holds {self.most:,} {self.things}, not {held:,}")


_SETTLE = "Answer some with /waiting, where a GM can also cancel them."

CAMPAIGNS = Cap("server", "campaigns", 200, "Use /campaign delete.", share=20)
CHARACTERS = Cap("campaign", "characters", MAX_CHARACTERS, "Use /character delete.", share=20)
ROSTER = Cap("roster", "foes", MAX_CHARACTERS, "Use /character delete.")
FOES = Cap("campaign", "foes and allies in conflicts", 2000, "Use /conflict close on old ones.")
SCENES = Cap("campaign", "channels with a conflict or a wait", 200, _SETTLE, share=20)
COMBATANTS = Cap("conflict", "combatants", MAX_COMBATANTS, "Use /conflict remove.", share=20)
WAITS = Cap("channel", "waits", MAX_PROMPTS, _SETTLE, share=50)
