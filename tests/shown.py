"""What a raw message holds, be it text or a container."""

from simcord.components import walk_components


def markdown_of(message):
    texts = (part.get("content") for part in walk_components(message.components))
    return "\n".join(filter(None, [message.content, *texts]))


def colour_of(message):
    """None for text."""
    return message.components[0].get("accent_color") if message.components else None


def labels_of(message):
    return [part["label"] for part in walk_components(message.components) if "label" in part]


def has_controls(message):
    return any("custom_id" in part for part in walk_components(message.components))
