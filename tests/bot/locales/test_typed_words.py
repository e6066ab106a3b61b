"""What people type is understood in each language, whatever the table's."""

import pytest

from rules import dice, systems
from rules.dice import NotationError
from rules.dice.finding import find
from rules.dice.words import LOCAL_EDGES
from rules.games.astro_inferno.sheets import Singer
from rules.games.d20.sheet import FifthSheet, PathfinderSheet
from rules.games.flagstone.sheet import FlagstoneSheet
from rules.games.freeform.sheet import FreeformSheet
from rules.sheets.local_names import english
from rules.text import entries

IN_ENGLISH = "hp 20/24, ac 15, init +1, str 16, dex 14, con 13, int 12, wis 10, cha 8, dex save +5"
SHEETS = [
    "TP 20/24, RK 15, Ini +1, ST 16, GE 14, KO 13, IN 12, WE 10, CH 8, GE-Rettungswurf +5",
    "Trefferpunkte 20/24, Ruestungsklasse 15, Initiative +1, Stärke 16, Geschicklichkeit 14, "
    "Konstitution 13, Intelligenz 12, Weisheit 10, Charisma 8, Geschicklichkeitsrettungswurf +5",
    "PV 20/24, CA 15, Init +1, FOR 16 DEX 14 CON 13 INT 12 SAG 10 CHA 8, JS Dex +5",
    "Points de vie : 20, PV max 24, Classe d’armure 15, Initiative +1, Force 16, Dextérité 14, "
    "Constitution 13, Intelligence 12, Sagesse 10, Charisme 8, sauvegarde de Dextérité +5",
    "PG 20/24, CA 15, Iniciativa +1, FUE 16, DES 14, CON 13, INT 12, SAB 10, CAR 8, "
    "salvación de Destreza +5",
    "Pontos de vida 20/24, Classe de armadura 15, Iniciativa +1, Força 16, Destreza 14, "
    "Constituição 13, Inteligência 12, Sabedoria 10, Carisma 8, teste de resistência de DES +5",
]


@pytest.mark.parametrize(("word", "ours"), LOCAL_EDGES.items())
def test_advantage_works_wherever_ours_does(word, ours):
    names = {"sword": "d20+5"}.get
    for form in ("d20+5 {}", "{} d20", "d20 {} vs 12 Stealth", "sword {}", "d20{}回避"):
        local = dice.parse(form.format(word.upper()), names=names)
        assert local == dice.parse(form.format(ours), names=names)
    for form in ("5e +3 {} vs 12", "pf2 +3 {}", "pbta +1 {}", "daggerheart +1 {} 2"):
        local = systems.parse(form.format(word.title()))
        assert local.spelling == systems.parse(form.format(ours)).spelling
    with pytest.raises(dice.Ambiguous):
        dice.parse(f"d20 stealth {word}")
    with pytest.raises(systems.UsageError):
        systems.parse(f"5e +3 stealth {word}")
    assert next(find(f"Roll d20+2 {word}.", bool)).notation == f"d20+2 {word}"
    assert FreeformSheet().pasted(f"bow d20+5 {word}").rolls == ["bow"]


def test_a_macro_keeps_a_name_that_means_advantage():
    names = {"ventaja": "2"}.get
    assert dice.is_macro_name("ventaja")
    assert dice.parse("d20+ventaja", names=names).spelling == "1d20 + 2"
    assert dice.parse("ventaja + d20", names=names).spelling == "2 + 1d20"


@pytest.mark.parametrize("text", SHEETS)
def test_a_sheet_reads_the_same_in_each_language(text):
    assert FifthSheet().pasted(text) == FifthSheet().pasted(IN_ENGLISH)
    sheet = FreeformSheet().pasted(text)
    assert (sheet.hp, sheet.max_hp, sheet.defense, sheet.init) == (20, 24, ("ac", 15), "+1")
    assert [sheet.numbers()[sheet.field_named(name)] for name in ("fuerza", "ge")] == [16, 14]


def test_each_game_with_hit_points_takes_their_local_names():
    for sheet in (Singer(), FlagstoneSheet(), PathfinderSheet(), FreeformSheet()):
        assert sheet.pasted("points de vie 7") == sheet.pasted("hp 7") != sheet
        assert sheet.field_named("TP") == sheet.field_named("hp")
    assert FlagstoneSheet().pasted("iniciativa 12") == FlagstoneSheet().pasted("initiative 12")
    assert PathfinderSheet().pasted("Vigueur +7") == PathfinderSheet().pasted("fort +7")


def test_a_sheet_keeps_the_names_that_it_uses():
    old = FreeformSheet(named={"pv": 9, "ca": 3}).pasted("pv 8, ca 4")
    assert (old.named, old.hp, old.field_named("PV")) == ({"pv": 8, "ca": 4}, None, "pv")
    both = FreeformSheet().pasted("hp 20, tp 3, int 1, in 2")
    assert (both.hp, both.named) == (20, {"tp": 3, "int": 1, "in": 2})
    assert both.pasted(both.as_text()) == both
    jedi = FifthSheet().pasted("str 16, dex 8, force 3/3 long, ge +5 1d8 fire").creature
    assert (jedi.scores, jedi.counter("force").most) == ({"str": 16, "dex": 8}, 3)
    assert (jedi.check("ge"), jedi.check("des")) == (None, -1)


def test_no_english_word_of_a_sheet_is_taken():
    for sheet in (Singer(), FlagstoneSheet(), FifthSheet().pasted(IN_ENGLISH)):
        assert not any(map(english, sheet.roll_names()))


async def test_rolls_and_corrections_take_local_names(table):
    await table.play(f"""
        gm: /conflict start game:5e
        ana: /character create name:Mira
        ana: /track sheet text:{SHEETS[0]}
        dice: 4, 11
        ana: /roll dice:sauvegarde de Dextérité avec avantage
        expect: 16
        dice: 4, 11
        ana: /roll dice:GE-Rettungswurf Nachteil
        expect: 9
        dice: 10
        ana: /roll dice:d20+Stärke+des
        expect: 15
        dice: 10
        ana: /roll dice:5e for glory
        expect not: str
        ana: /set who:Mira field:PV value:-3
        expect: hp 20 → 17
        ana: /macro save name:ge dice:d4+100
        dice: 2
        ana: /roll dice:ge
        expect: 102
    """)


@pytest.mark.parametrize("roll", ["2d6", "2d6+3", "4d6k3", "2d6>=7", "d20 adv", "(d6+1)", "d6!"])
@pytest.mark.parametrize("label", ["回避", "회피 판정", "уклонение", "ελιγμός", "回避、二回目"])
def test_a_label_in_another_script_needs_no_space(roll, label):
    request = dice.parse(roll + label)
    assert (request.jobs, request.label) == (dice.parse(roll).jobs, label)


@pytest.mark.parametrize("text", ["2d6²", "2d6х2", "4d6к3", "2d6½"])
def test_what_may_be_notation_is_no_label(text):
    with pytest.raises(NotationError):
        dice.parse(text)


@pytest.mark.parametrize("roll", ["coc 50", "coc50", "cc<=50", "pbta +1", "5e +3 adv"])
def test_a_systems_label_needs_no_space(roll):
    request = systems.parse(f"{roll}回避")
    assert (request.spelling, request.label) == (systems.parse(roll).spelling, "回避")


def test_an_ideographic_comma_parts_a_list():
    assert FreeformSheet().pasted("筋力16、敏捷14").named == {"筋力": 16, "敏捷": 14}
    assert dice.parse("max(d6、d8)") == dice.parse("max(d6,d8)")
    assert entries("3、5") == ["3", "5"]
