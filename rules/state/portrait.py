"""The picture beside a character's words."""

from base64 import b64decode
from typing import Annotated, ClassVar, Literal, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, StringConstraints, model_validator

from rules.message import _
from rules.state.assets import Asset
from rules.state.caps import Cap
from rules.state.character import Character
from rules.text import Name

IMAGE_BYTES = 12_000
LINK_LIMIT = 500

# Discord refuses a whole message for one address that it cannot read.
_HTTPS = r"^(https://([a-z0-9]([a-z0-9-]*[a-z0-9])?\.)+[a-z][a-z0-9-]+(:[0-9]{1,5})?/[!-~]*)?$"
_EXPIRING = ("cdn.discordapp.com", "media.discordapp.net")
_REMOVE = _("Use /character portrait with the option “remove”.")


def expires(link: str) -> bool:
    parts = urlsplit(link)
    return parts.hostname in _EXPIRING and "attachments/" in parts.path


def _webp(encoded: str) -> str:
    data = b64decode(encoded, validate=True)
    if data and (data[:4], data[8:12]) != (b"RIFF", b"WEBP"):
        raise ValueError(_("it is not a WebP image"))
    return encoded


class Portrait(Asset):
    """Of a character who has a player, under that character's id."""

    kind: Literal["portrait", "portrait.npc"] = "portrait"
    cap: ClassVar[Cap] = Cap(_("a campaign"), _("portraits"), 100, _REMOVE, share=20)

    link: Annotated[str, StringConstraints(max_length=LINK_LIMIT, pattern=_HTTPS)] = ""
    image: Annotated[
        str, StringConstraints(max_length=IMAGE_BYTES * 4 // 3), AfterValidator(_webp)
    ] = ""
    """In base 64."""

    @model_validator(mode="after")
    def _has_one_picture(self) -> Self:
        if bool(self.link) == bool(self.image):
            raise ValueError(_("it needs either a link or an image"))
        return self

    def belongs_to(self, who: Character) -> bool:
        return who.id == self.id


class NpcPortrait(Portrait):
    """Under the name itself, which outlasts any conflict and needs no sheet. Only GMs read it."""

    kind: Literal["portrait.npc"] = "portrait.npc"
    cap: ClassVar[Cap] = Cap(_("a campaign"), _("portraits of NPCs"), 100, _REMOVE)

    id: Name

    def belongs_to(self, who: Character) -> bool:
        return False
