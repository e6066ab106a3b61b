import random

import pytest

from rules.errors import RuleError
from rules.games.anima_prime.sheet import Adversity, Hero
from rules.message import _
from tests.rules.refusals import refused

CLEAN = """concept Exiled knight, tall and grim
mark Silver eyes
passion Anger
Blades 4
Acrobatics 3
Old Lore 2
defense 3
trait Stubborn
trait Loyal to a fault
power Fire Lance cost 2 bonus 3 strike
power Venom cost 1 Poisoned
power Mend cost 2 heal 1
eidolon Ember level 2 skill 4 defense 3
soulbound weapon"""
KAI = Hero().pasted(CLEAN)


def skills(sheet):
    return {skill.name: skill.rating for skill in sheet.skills}


def test_a_whole_sheet_is_read():
    assert skills(KAI) == {"Blades": 4, "Acrobatics": 3, "Old Lore": 2}
    assert (KAI.concept, KAI.passion, KAI.defense) == ("Exiled knight, tall and grim", "Anger", 3)
    assert [power.terms for power in KAI.powers] == [
        "cost 2 bonus 3 strike",
        "cost 1 Poisoned",
        "cost 2 heal 1",
    ]
    assert KAI.eidolons[0].terms == "level 2 skill 4 defense 3 wound limit 3"
    assert Hero().pasted(KAI.as_text()) == KAI


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n\r\n"),
        CLEAN.replace(" ", "\u00a0 "),
        CLEAN.replace("\n", "; "),
        "\n".join(f"• {line}." for line in CLEAN.splitlines()),
        CLEAN.replace("Blades 4", "Skills: Blades (4)").replace("cs 3", "cs – ３"),
        CLEAN.replace("trait Stubborn\ntrait", "TRAITS:\n- Stubborn\n-"),
        CLEAN.replace("passion Anger", "Passion = ANGER").replace("\ndefense 3", "\nDefence: 3"),
        CLEAN.replace("Lance cost 2 bonus 3 strike", "Lance: cost 2, +3 dice, on strikes"),
        CLEAN.replace("power Fire", "Powers: Fire").replace("\npower", ","),
        CLEAN.replace("Blades 4", "Blades\t4").replace(
            "Venom cost 1 Poisoned", "Venom (cost 1 poisoned)"
        ),
    ],
)
def test_the_ways_that_people_type_it(text):
    assert Hero().pasted(text) == KAI


def test_a_few_entries_join_the_sheet_and_a_full_set_replaces_it():
    assert skills(Hero().pasted("Blades 4")) == {"Blades": 4}
    assert skills(KAI.pasted("blades 5, drop old lore")) == {"blades": 5, "Acrobatics": 3}
    renamed = KAI.pasted("Bows 4, Acrobatics 3, Charm 2")
    assert (list(skills(renamed)), renamed.powers) == (["Bows", "Acrobatics", "Charm"], KAI.powers)
    assert not KAI.pasted("drop soulbound weapon").soulbound_weapon


def test_saving_the_form_unchanged_keeps_what_play_has_earned():
    played = KAI.pasted("action 3, strike 7, wounds 1").with_number("trait Stubborn", "1")
    played = played.with_number("eidolon Ember wounds", "2")
    assert played.pasted(KAI.as_text()) == played


def test_a_pool_follows_its_cap():
    assert Hero().pasted("action 12, action cap 12").action == 12
    assert Hero().pasted("action cap 8").action == 8


@pytest.mark.parametrize(
    ("text", "why", "args"),
    [
        ("Blades", "needs a name, then one whole number", {}),
        ("Blades -1", "the least is", {"limit": 0}),
        ("Blades 4.5", "whole number", {}),
        ("Blades 4 Lore", "commas", {}),
        ("defnse 3", "meant as", {"name": "defense"}),
        ("charge 7", "Charge Pool holds", {"cap": 6}),
        ("passion Angr", "Type just", {"name": "Anger"}),
        ("passion Love for Bo", "/anima passion", {}),
        ("Power Lifting 3", "start with “skill”", {}),
        ("power Zap cost 1 bonus 2 Slowed", "not both", {}),
        ("power Zap cost 1 stunned", "should read like", {}),
        ("eidolon Ember level 2, defense 3", "Whose is", {}),
        ("squad", "has no", {"key": "type"}),
        ("drop Nothing", "There is no", {"what": _("entry")}),
        ("a 1, b 1, c 1, d 1, e 1, f 1, g 1", "the longest is", {"limit": 6}),
        (f"trait {'x' * 61}", "the longest is", {"limit": 60}),
    ],
)
def test_a_refusal_names_the_cause(text, why, args):
    with refused(why, **args):
        Hero().pasted(text)


@pytest.mark.parametrize("blank", [Hero(), Adversity()])
def test_any_text_is_refused_or_gives_a_sheet_that_reads_back(blank):
    words = f"{CLEAN} traits: drop type squad cap action wound limit 0 999999999999 ſkill".split()
    words += ",,,,,,\n\n\n;+-:()²٣ßİ_*\u200b."
    rng, read = random.Random(5), 0
    for _n in range(3000):
        lines = [line.split() for line in rng.sample(CLEAN.splitlines(), rng.randint(1, 3))]
        for _n in range(rng.randint(0, 3)):
            line = rng.choice(lines)
            at = rng.randint(0, len(line))
            line[at : at + rng.randint(0, 1)] = [rng.choice(words)]
        text = rng.choice(["\n", ", "]).join(map(" ".join, lines))
        try:
            sheet = blank.pasted(text)
        except RuleError:
            continue
        read += 1
        assert sheet.pasted(sheet.as_text()) == sheet, text
        assert type(sheet).model_validate_json(sheet.model_dump_json()) == sheet
    assert read > 100


def test_the_fullest_sheet_fits_its_form():
    def names(count):
        return [chr(97 + n) * 60 for n in range(count)]

    lines = [f"concept {'c' * 200}", f"mark {'m' * 200}", f"passion {'p' * 60}", "action cap 99"]
    lines += [f"skill {name} 20" for name in names(6)] + [f"trait {name}" for name in names(5)]
    lines += [f"power {name} cost 99 Darksighted heal 99" for name in names(15)]
    lines += [f"eidolon {name} level 99" for name in names(5)]
    assert len(Hero().pasted("\n".join(lines)).as_text()) <= 4000
