import random

import pytest

from rules.errors import RuleError
from rules.games.flagstone.ranks import Rank
from rules.games.flagstone.sheet import FlagstoneSheet
from rules.games.flagstone.stats import MAX_ABILITIES, Defence, Domain, Use
from rules.message import _
from rules.text import quoted
from tests.rules.refusals import refused

CLEAN = (
    "health 12/20 CDE, MSR DCE, loadout D CDE, size B, physical 1/2/3, social avoidance -1, "
    "ability Power Strike BDE cost 4 +1 wield, ability Haggle: social +2"
)


def read(text):
    return FlagstoneSheet().pasted(text)


def test_a_whole_sheet():
    sheet = read(CLEAN)
    assert (sheet.health.now, sheet.health.most, str(sheet.health.rating)) == (12, 20, "CDE")
    assert (str(sheet.msr), sheet.loadout, sheet.size) == ("DCE", Rank.D, Rank.B)
    assert sheet.defence(Domain.PHYSICAL) == Defence(prevention=1, avoidance=2, mitigation=3)
    assert sheet.defence(Domain.SOCIAL).avoidance == -1
    strike, haggle = sheet.abilities
    assert (strike.name, str(strike.rating), strike.cost) == ("Power Strike", "BDE", 4)
    assert (strike.bonus, strike.use) == (1, Use.WIELD)
    assert (haggle.rating, haggle.domain, haggle.bonus) == (None, Domain.SOCIAL, 2)


@pytest.mark.parametrize(
    "messy",
    [
        "\ufeff" + CLEAN.replace(", ", "\r\n"),
        CLEAN.replace(" ", "\u00a0 ").replace("-1", "–1"),
        CLEAN.replace("CDE", "cde").replace("health", "HEALTH").replace("size B", "Size: b"),
        CLEAN.replace("health 12/20 CDE", "- HP: CDE 12 / 20").replace(",", ";"),
        CLEAN.replace("BDE cost 4 +1", "(bde) Breath Cost: 4 bonus +1"),
        CLEAN.replace("physical 1/2/3", "prevention=1, avoidance +2, armor 3"),
        CLEAN.replace("loadout D CDE", "Loadout Rank D, loadout rating CDE"),
    ],
)
def test_what_people_really_type_reads_the_same(messy):
    assert read(messy) == read(CLEAN)


@pytest.mark.parametrize(
    ("text", "why", "args"),
    [
        ("helth 20", "Did you mean", {"name": "health"}),
        ("health 30/20", "maximum", {}),
        ("health 99999", "the most is", {"limit": 9999}),
        ("MSR DXE", "not a rating", {}),
        ("size F", "not a rank", {}),
        ("stamina", "needs a name, then a value", {}),
        ("ability Cleave", "needs a name and a rating", {}),
        ("health 20 CDE stamina 20", "Put commas between entries", {}),
        ("ability Cleave CDE sharp", "means nothing", {"typed": quoted("sharp")}),
        ("ability Cleave: CDE DDE", "more than one", {"key": "rating"}),
        ("forget Cleave", "There is no", {"what": _("ability")}),
        (",".join(f"ability n{n}: +1" for n in range(MAX_ABILITIES + 1)), "holds", {"most": 24}),
    ],
)
def test_a_refusal_names_its_cause(text, why, args):
    with refused(why, **args):
        read(text)


def test_abilities_are_replaced_by_name_forgotten_or_listed_afresh():
    def names(text):
        return [one.name for one in read(CLEAN).pasted(text).abilities]

    assert names("ability haggle: +3, ability Bad Sea CDE") == ["Power Strike", "haggle", "Bad Sea"]
    assert names("forget power") == ["Haggle"]
    assert names("abilities:\nability Bolt DDE") == ["Bolt"]


def test_the_largest_sheet_fits_the_form():
    traits = "SSS cost 999 -999 magical movement heals"
    sheet = read(",".join(f"ability {n:x>80}: {traits}" for n in range(MAX_ABILITIES)))
    assert len(sheet.as_text()) <= 4000


def test_a_correction_heals_up_to_the_maximum_and_a_new_value_raises_it():
    hurt = read("health 5/14")
    assert hurt.corrected("health", "+20").as_text().startswith("health 14/14")
    assert hurt.corrected("health", "20").as_text().startswith("health 20/20")
    assert hurt.corrected("health", "-8").health.now == -3


def test_any_paste_is_read_or_refused_and_what_is_read_survives_the_form():
    rng = random.Random(6)
    pieces = [*CLEAN.replace(",", " ,").split(), *FlagstoneSheet().numbers(), *":/=()-+;\n"]
    pieces += [
        "abilities",
        "forget",
        "heals",
        "none",
        "yes",
        "9" * 12,
        "٣",
        "ß",
        "ſ",
        "\u200b",
        "🎲",
    ]
    entries = [*CLEAN.split(", "), *FlagstoneSheet().as_text().splitlines()]
    accepted = 0
    for _n in range(3000):
        words = rng.choice(entries).split()
        for _n in range(rng.randrange(3)):
            at = rng.randrange(len(words) + 1)
            words[at : at + rng.randrange(2)] = [rng.choice(pieces)]
        try:
            sheet = read(rng.choice([" ", " ", "  ", ""]).join(words))
        except RuleError:
            continue
        accepted += 1
        assert FlagstoneSheet.model_validate_json(sheet.model_dump_json()) == sheet
        assert read(sheet.as_text()).as_text() == sheet.as_text()
    assert 500 < accepted < 2500


def test_abilities_need_no_word_in_front_under_their_heading():
    sheet = FlagstoneSheet().pasted(
        "Abilities: Cleave CDE, cost 4, +1, Heal DDE heals\n- Mana Bolt (bce)\nClimb: +2\n"
        "Health: 20 CDE\nloadout D CDE\nconsult me\nMSR swim CDE"
    )
    assert [one.name for one in sheet.abilities] == ["Cleave", "Heal", "Mana Bolt", "Climb"]
    assert (sheet.abilities[0].cost, sheet.abilities[0].bonus) == (4, 1)
    assert (sheet.health.now, sheet.loadout.name, list(sheet.ways)) == (20, "D", ["swim"])
    assert FlagstoneSheet().pasted(sheet.as_text()) == sheet
    with refused("Did you mean", name="stamina"):
        sheet.pasted("abilities:\nstamna 20 CDE")
