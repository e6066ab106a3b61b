"""Characters from other tools, each recognised by what it holds."""

from collections.abc import Mapping

from rules.errors import RuleError
from rules.message import _
from rules.sheets.d20.draft import Found
from rules.sheets.d20.imports import beyond, pathbuilder, pdf_fields
from rules.sheets.d20.imports.tree import Tree


def from_json(file: str, data: object) -> Found:
    root = Tree(data)
    for tree in (root, root["build"], root["data"], root["character"]):
        if tree["attributes"].has("ancestryhp"):
            return pathbuilder.read(tree)
        if tree.has("baseHitPoints"):
            return beyond.read(tree)
    if root.has("items") and (root["system"].has("abilities") or root["data"].has("abilities")):
        raise RuleError(
            _(
                "{file} is a Foundry actor, which stores almost no totals. "
                "Type its numbers with /track sheet.",
                file=file,
            )
        )
    if root["success"].value is False:
        raise RuleError(
            _(
                "{file} holds the site's error, and no character. Make the character public, "
                "or export it afresh, and save the page again.",
                file=file,
            )
        )
    raise unknown(file)


def from_fields(file: str, fields: Mapping[str, str]) -> Found:
    """`fields` are a PDF's, by name."""
    if not fields:
        raise RuleError(
            _(
                "{file} has no form fields, so it is a scan or was printed to PDF. Attach the "
                "file as it was exported, or type its numbers with /track sheet.",
                file=file,
            )
        )
    if found := pdf_fields.read(fields):
        return found
    raise unknown(file)


def unknown(file: str) -> RuleError:
    return RuleError(
        _(
            "{file} is not a sheet that I can read. Attach D&D Beyond's PDF or JSON, the fillable "
            "2014 sheet, or Pathbuilder's JSON. Or type the numbers with /track sheet.",
            file=file,
        )
    )
