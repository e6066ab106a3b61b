"""No wait vanishes without a word: a check on every move that a table makes."""

from rules.engine.events import Lapsed
from rules.engine.play import Elsewhere
from rules.engine.records import Erasure, Undoing

SETTLED_BY = {
    "astro-inferno.activation": {"Struck", "Revised"},
    "astro-inferno.defense": {"Defended"},
    "anima-prime.blow": {"Wounded"},
    "anima-prime.reroll": {"Maneuvered", "Struck", "Attempted"},
    "contingency.harm": {"Harmed", "EmptyPoolHarmed"},
    "flagstone.initiative": {"InitiativeRolled"},
    "flagstone.prevention": {"Resolved", "comes to nothing"},
    "retirement.choice": {"Exited", "FateCovered", "retirement.blaze"},
    "retirement.permission": {"Exited", "FateCovered", "retirement.", "farewell"},
}
"""What tells of each kind being settled other than by an answer: an event, a note or a prompt."""


def events_in(step, channel):
    here = step.events if channel == step.table.channel else []
    others = [e for e in step.events if isinstance(e, Elsewhere) and e.channel == channel]
    return [*here, *(event for other in others for event in other.events)]


def words_of(event):
    prompt = getattr(event, "prompt", None)
    return f"{type(event).__name__} {getattr(event, 'text', '')} {prompt.kind if prompt else ''}"


def vanished(step, answered):
    """The owed prompts that are gone, though nobody answered them and nothing was said."""
    before, after = step.before, step.table
    if not before or not after or before.campaign.id != after.campaign.id:
        return []
    # An undo and a deleted campaign are announced whole.
    if any(isinstance(record, Undoing | Erasure) for record in step.kept):
        return []
    left = {prompt.id for scene in after.scenes.values() for prompt in scene.prompts}
    silent = []
    for channel, scene in before.scenes.items():
        events = events_in(step, channel)
        told = {p.id for event in events if isinstance(event, Lapsed) for p in event.prompts}
        said = " ".join(map(words_of, events))
        for prompt in scene.prompts:
            if prompt.owed and prompt.id not in left | answered:
                settled = any(sign in said for sign in SETTLED_BY.get(prompt.kind, ()))
                if step.private or not (settled or prompt.id in told):
                    silent.append(prompt)
    return silent
