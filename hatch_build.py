"""Compiles the catalogues in every build, so that a wheel and a git install have them."""

from pathlib import Path
from typing import Any

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

CATALOGUES = Path(__file__).parent / "bot" / "locales" / "catalogues"


def compile_catalogues(only_changed: bool = False) -> None:
    for source in CATALOGUES.glob("*.po"):
        target = source.with_suffix(".mo")
        if only_changed and target.exists() and target.stat().st_mtime > source.stat().st_mtime:
            continue
        with source.open("rb") as text, target.open("wb") as compiled:
            write_mo(compiled, read_po(text, abort_invalid=True))


class CompileCatalogues(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        compile_catalogues()
