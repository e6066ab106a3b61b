"""Promises about the shape of the code."""

import ast
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
PURE_LIBRARIES = {"rules", "pydantic", "pydantic_core"}
CLOCKS_AND_CHANCE = {"datetime", "time", "random", "secrets", "uuid"}
INPUT_AND_OUTPUT = {"asyncio", "importlib", "os", "pathlib", "socket", "sqlite3", "subprocess"}
ALLOWED = (sys.stdlib_module_names - CLOCKS_AND_CHANCE - INPUT_AND_OUTPUT) | PURE_LIBRARIES


def impure_imports(source):
    modules = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            modules |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and not node.level:
            modules.add(node.module)
    return {module.partition(".")[0] for module in modules} - ALLOWED


def test_the_rules_import_no_discord_database_clock_or_randomness():
    sources = {
        path.relative_to(ROOT): path.read_text("utf-8") for path in ROOT.glob("rules/**/*.py")
    }
    assert sources
    assert {path: found for path, text in sources.items() if (found := impure_imports(text))} == {}


@pytest.mark.parametrize(
    ("source", "found"),
    [
        ("import discord.ui", {"discord"}),
        ("from sqlalchemy.orm import Session", {"sqlalchemy"}),
        ("def late():\n    from bot import app", {"bot"}),
        ("import math, time as t\nfrom random import randint", {"time", "random"}),
        ("from . import dice\nfrom rules.errors import RuleError", set()),
    ],
)
def test_the_purity_check_sees_each_kind_of_import(source, found):
    assert impure_imports(source) == found


def test_every_dependency_is_pinned_to_a_version_that_it_allows():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    lines = (ROOT / "constraints.txt").read_text("utf-8").splitlines()
    pairs = (line.split("==") for line in lines if not line.startswith("#"))
    pins = {canonicalize_name(name): version for name, version in pairs}
    for group in [project["dependencies"], *project["optional-dependencies"].values()]:
        for needed in map(Requirement, group):
            if needed.name != project["name"]:
                pinned = pins.get(canonicalize_name(needed.name))
                assert pinned, f"Add {needed.name} to constraints.txt."
                assert pinned in needed.specifier
