from io import BytesIO
from pathlib import Path

import pytest
from pypdf import PdfWriter
from pypdf.generic import DictionaryObject, NameObject, TextStringObject

from bot.transfer.sheet_files import FILE_LIMIT, SheetFiles, character
from bot.uploads import MIB
from rules.errors import RuleError
from rules.sheets.d20.written import action_text

HERE = Path(__file__).parent


def pdf(fields):
    writer, file = PdfWriter(), BytesIO()
    writer.add_blank_page(100, 100)
    for name, value in fields.items():
        widget = {
            "/Subtype": NameObject("/Widget"),
            "/T": TextStringObject(name),
            "/V": TextStringObject(value),
        }
        writer.add_annotation(0, DictionaryObject({NameObject(k): v for k, v in widget.items()}))
    writer.write(file)
    return file.getvalue()


def test_beyond_json():
    found = character("a", (HERE / "wizard.json").read_bytes())
    it = found.creature
    assert (found.name, it.ac, it.hp, it.max_hp, it.counter("slot 1").left) == (
        "Odile",
        13,
        15,
        17,
        3,
    )
    assert action_text(it.action("soot")) == "Soot: dex dc 13 2d6 fire half level 1 higher 1d6"
    assert "someone" not in repr(found)


def test_pathbuilder_json():
    found = character("a", (HERE / "ranger.json").read_text().encode("utf-16"))
    checks = [found.creature.check(n) for n in ("init", "fort", "reflex", "deception", "will")]
    assert (found.creature.hp, checks) == (30, [10, 7, 11, -1, None])
    assert action_text(found.creature.action("bow")) == "Bow: +9 2d6+1 piercing"
    assert "will" in found.missing


@pytest.mark.parametrize(
    "fields",
    [
        {"CLASS  LEVEL": "Bard 2 / Rogue 1", "STR": "+3", "STRmod": "17", "MaxHP": "20"},
        {"ClassLevel": "3rd level bard", "STR": "17", "STRmod ": "3", "HPMax": "20"},
    ],
)
async def test_both_pdfs(fields):
    more = {"AC": "--", "Wpn Name": "Pan", "Wpn1 AtkBonus": "+5", "Wpn1 Damage": "1d4 + 3 B"}
    found = await SheetFiles().character("a", pdf(fields | more))
    it = found.creature
    assert (it.level, it.scores, it.hp, it.ac) == (3, {"str": 17}, 20, None)
    assert action_text(it.action("pan")) == "Pan: +5 1d4+3 bludgeoning"


@pytest.mark.parametrize(
    "data",
    [b"", b"\x89PNG\xff", b'{"a":', b"[" * 9999, b"%PDF-1.4", pdf({}), pdf({"Text21": "3"})],
    ids=range(7),
)
def test_any_other_file_is_refused_by_name(data):
    with pytest.raises(RuleError) as refusal:
        character("mine", data)
    assert refusal.value.args[0].args["file"] == "mine"


@pytest.mark.parametrize(
    ("limits", "size", "why"),
    [
        ({}, FILE_LIMIT, "too large"),
        ({"seconds": 0}, 1, "too much"),
        ({"memory": 100 * MIB}, 3 * MIB, "too much"),
    ],
)
async def test_reading_is_cut_off(limits, size, why):
    with pytest.raises(RuleError) as refusal:
        await SheetFiles(**limits).character("a", b"[" + b"{}," * size + b"0]")
    assert why in refusal.value.args[0].id
