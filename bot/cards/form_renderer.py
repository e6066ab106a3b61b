"""A form as Discord's JSON, within its limits."""

from discord import ComponentType as Kind
from discord import TextStyle

from bot.cards.forms import Checkbox, Field, Form, Part, Pick, Upload
from bot.cards.paging import MENU_OPTIONS
from bot.cards.renderer.payload import Json
from bot.locales import Language
from rules.message import Text, _
from rules.text import shorten

_IN_VIEW = 5
"""More choices than this would push the rest of the form off a phone's screen."""


class FormRenderer:
    def __init__(self, language: Language, user: int) -> None:
        self._language = language
        self._user = user

    def form(self, form: Form) -> Json:
        parts = [part for part in form.parts if not isinstance(part, Pick) or part.choices]
        return {
            "custom_id": form.call.id_for(self._user),
            **self._words(45, title=form.title),
            "components": [self._labelled(part) for part in parts],
        }

    def _labelled(self, part: Part) -> Json:
        return {
            "type": Kind.label.value,
            **self._words(45, label=part.label),
            **self._words(100, description=part.about),
            "component": {"custom_id": part.key, **self._input(part)},
        }

    def _input(self, part: Part) -> Json:
        match part:
            case Field():
                return self._field(part)
            case Pick() if len(part.choices) > MENU_OPTIONS:
                return self._field(self._typed(part))
            case Pick():
                return self._pick(part)
            case Checkbox():
                return {"type": Kind.checkbox.value, "default": part.ticked}
            case Upload():
                return {"type": Kind.file_upload.value, **_how_many(part.required, 1)}

    def _field(self, field: Field) -> Json:
        return {
            "type": Kind.text_input.value,
            "style": (TextStyle.long if field.long else TextStyle.short).value,
            "required": field.required,
            "max_length": field.limit,
            **({"value": field.default[: field.limit]} if field.default else {}),
            **self._words(100, placeholder=field.hint),
        }

    def _typed(self, pick: Pick) -> Field:
        chosen = (self._language.plain(c.label) for c in pick.choices if c.value in pick.chosen)
        hint = _("Names, with commas between") if pick.several else _("A name")
        return Field(pick.key, pick.label, ", ".join(chosen), hint, pick.required, long=False)

    def _pick(self, pick: Pick) -> Json:
        count = len(pick.choices)
        options = [
            {
                "value": choice.value,
                **self._words(100, label=choice.label, description=choice.about),
                "default": choice.value in pick.chosen or (count == 1 and pick.required),
            }
            for choice in pick.choices
        ]
        # A radio button cannot be cleared again, so it suits only what must be answered.
        if 1 < count <= _IN_VIEW and pick.required and not pick.several:
            return {"type": Kind.radio_group.value, "options": options, "required": True}
        kind = Kind.checkbox_group if pick.several and count <= _IN_VIEW else Kind.string_select
        limits = _how_many(pick.required, count if pick.several else 1)
        return {"type": kind.value, "options": options, **limits}

    def _words(self, limit: int, **texts: Text) -> Json:
        plain = self._language.plain
        return {key: shorten(plain(text), limit) for key, text in texts.items() if text != ""}


def _how_many(required: bool, most: int) -> Json:
    return {"required": required, "min_values": int(required), "max_values": most}
