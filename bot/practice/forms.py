"""Showing a form, and filling it in from `{field: value, field: value}`."""

from collections.abc import Iterator
from typing import Any

from discord import ComponentType
from simcord.components import walk_components

from bot.practice.commands import BOOLEANS, Upload
from bot.practice.controls import pick
from bot.practice.errors import ClientRefusalError
from bot.practice.screen import label_of
from bot.practice.simulator import Payload
from bot.practice.steps import fold, split_values

_BETWEEN_FIELDS = r"[,;]\s*|\}\s*\{\s*|\s"


def form_lines(form: Payload) -> list[str]:
    lines = [f"(form) {form['title']}"]
    for label, field in _fields(form):
        options = field.get("options", [])
        chosen = ", ".join(option["label"] for option in options if option.get("default"))
        filled = (field.get("value") or chosen).replace("\n", r"\n")
        if field["type"] == ComponentType.checkbox.value:
            filled = "yes" if field.get("default") else "no"
        offered = "".join(f" [{label_of(option)}]" for option in options)
        if field["type"] == ComponentType.file_upload.value:
            offered = " (file)"
        lines.append(f"{{{label}: {filled}}}{offered}")
        lines += filter(None, [field["about"]])
        lines += [f"{o['label']}: {o['description']}" for o in options if o.get("description")]
    return lines


def fill_in(form: Payload, text: str, upload: Upload) -> Payload:
    """Every field's value by its id: what was typed, or else what the form came with."""
    fields = list(_fields(form))
    names = {
        name: field["custom_id"]
        for label, field in fields
        for name in (field["custom_id"], label, label.rstrip("?:"))
    }
    typed = split_values(text, names, _BETWEEN_FIELDS)
    values = {
        field["custom_id"]: _value(field, typed.get(field["custom_id"]), upload)
        for _, field in fields
    }
    return {key: value for key, value in values.items() if value is not None}


def _fields(form: Payload) -> Iterator[tuple[str, Payload]]:
    for row in form["components"]:
        for field in walk_components(row):
            if "custom_id" in field:
                label = row.get("label") or field.get("label") or field["custom_id"]
                yield label, field | {"about": row.get("description", "")}


def _value(field: Payload, typed: str | None, upload: Upload) -> Any:
    if field["type"] == ComponentType.file_upload.value:
        return upload(typed) if typed else None
    if field["type"] == ComponentType.checkbox.value:
        return None if typed is None else BOOLEANS.get(fold(typed), typed)
    if "options" not in field:
        return field.get("value") if typed is None else typed.replace(r"\n", "\n")
    if typed is None:
        chosen = [option["value"] for option in field["options"] if option.get("default")]
    else:
        one = field.get("max_values") == 1 or field["type"] == ComponentType.radio_group.value
        several = [typed] if one or (typed and pick(typed, field["options"])) else typed.split(",")
        chosen = [_choose(field["options"], part) for part in several if part.strip()]
    return next(iter(chosen), None) if field["type"] == ComponentType.radio_group.value else chosen


def _choose(options: list[Payload], typed: str) -> Any:
    by_value = (option for option in options if fold(option["value"]) == fold(typed))
    if option := next(by_value, None) or pick(typed, options):
        return option["value"]
    raise ClientRefusalError(f"{typed.strip()!r} is not one of the form's choices")
