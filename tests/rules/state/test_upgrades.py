import json

import rules.games  # noqa: F401
from migrations.old_log import sentence
from rules.message import CharacterName, Mention, Moment, Person, bold, code, joined, struck
from rules.state import upgrades
from rules.state.documents import SCHEMA, load
from rules.state.old_lines import Names, actor_of
from rules.state.ruleset import GAMES


def test_an_old_document_goes_through_each_part_of_the_step_and_a_new_one_does_not(monkeypatch):
    monkeypatch.setattr(upgrades, "_FROM_SCHEMA_1", {})
    sheet = GAMES["freeform"].sheet()
    upgrades.from_schema_1(sheet.kind)(lambda fields: fields.pop("gone"))
    upgrades.from_schema_1("character")(lambda fields: fields.update(name=fields.pop("called")))
    old = {"id": "pc.1", "called": "Mira", "sheet": {"kind": sheet.kind, "gone": 1}}
    who = load("character:pc.1", 1, json.dumps(old))
    assert (who.name, who.sheet) == ("Mira", sheet)
    assert load("character:pc.1", SCHEMA, who.model_dump_json()) == who


def test_old_markdown_becomes_the_same_sentence():
    assert sentence(r"**a\*b** ~~`3`~~ <@7><@&8><t:9:R> \<@1>", str) == joined(
        "",
        [
            bold("a*b"),
            " ",
            struck(code("3")),
            " ",
            Mention("user", 7),
            Mention("role", 8),
            Moment(9),
            " <@1>",
        ],
    )


def test_an_old_lines_names_are_found_whole_and_the_longest_first():
    ash, brother = actor_of(7, "Ash now plays Mira."), CharacterName("pc.2", "Brother Ash")
    assert ash == Person(7, "Ash")
    names = Names([ash], {"Brother Ash": brother})
    assert names.marked("Brother Ash, Ashes, Ash's") == joined(
        "", [brother, ", Ashes, ", ash, "'s"]
    )
