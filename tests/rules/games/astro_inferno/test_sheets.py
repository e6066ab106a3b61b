import random

import pytest

from rules.errors import RuleError
from rules.games.astro_inferno import skills
from rules.games.astro_inferno.sheets import Adversary, Rank, Singer
from rules.games.astro_inferno.weapons import Weapon
from rules.message import _, listed
from tests.rules.refusals import refused, says

CLEAN = "PHY 12, stealth 14, Spear att 2 dam 4"


def pasted(text):
    return Singer().pasted(text)


def test_there_are_37_skills_in_nine_trees():
    assert (len(skills.SKILLS), len(skills.TREES)) == (37, 9)


def test_a_line_fills_in_qualities_skills_and_weapons():
    sheet = pasted(CLEAN)
    assert [sheet.value(name) for name in ("PHY", "stealth", "ranged heavy")] == [12, 14, 12]
    assert sheet.weapons == (Weapon(name="Spear", att=2, dam=4),)


@pytest.mark.parametrize(
    "text",
    [
        "phy 12; STEALTH 14; Spear ATT +2 DAM 4",
        "\ufeffPHY\u00a012,\r\n\r\nstealth\t14,\r\nSpear att 2 dam 4,\r\n",
        "Physique: 12, Stealth = 14, Spear: att 2 dam IV",
        "PHY12 stealth14, Spear (attack 2 / damage 4).",
        "- **PHY** 12\n- **stealth** 14\n- Spear – dam 4 att 2",
        "ＰＨＹ １２，stealth 14，Spear att 2 dam 4",
    ],
)
def test_untidy_lines_read_like_the_clean_one(text):
    assert pasted(text) == pasted(CLEAN)


def test_a_weapon_takes_every_stat():
    (gun,) = pasted("AK 47 att −1 dam 3 tgt 6 quick 4 automatic").weapons
    assert gun == Weapon(name="AK 47", att=-1, dam=3, tgt=6, quick=4, skill="ranged automatic")


@pytest.mark.parametrize(
    ("text", "left", "most"),
    [
        ("PHY 14", 11, 11),
        ("PHY 15", 12, 12),
        ("PHY 40", 17, 17),
        ("HP 12, PHY 20", 12, 13),
        ("life 8/15, PHY 20", 8, 15),
        ("HP 14", 14, 14),
        ("HP bonus 2", 13, 13),
    ],
)
def test_life_is_nine_plus_a_fifth_of_physique_plus_a_bonus(text, left, most):
    sheet = pasted(text)
    assert (sheet.left("HP"), sheet.most("HP")) == (left, most)


def test_sanity_follows_drive_and_aura_follows_spirit():
    sheet = pasted("DRV 5, SPR 20")
    assert (sheet.most("SAN"), sheet.most("AUR")) == (10, 13)


def test_editing_a_quality_in_the_form_resizes_its_pool():
    sheet = pasted("PHY 10, max HP 13")
    sheet = sheet.pasted(sheet.as_text().replace("PHY 10", "PHY 20"))
    assert (sheet.left("HP"), sheet.most("HP")) == (15, 15)


def test_every_twenty_points_earn_an_expert_truth():
    assert pasted("PHY 20, stealth 41, jump 19").expert_truths == {"PHY": 1, "stealth": 2}


def test_bare_hands_bruise_a_fifth_of_speed_in_targets_unless_replaced():
    assert pasted("SPD 17").arsenal == [Weapon(name="Unarmed", dam=1, tgt=3)]
    assert [weapon.dam for weapon in pasted("unarmed dam 3").arsenal] == [3]


def test_entries_can_be_replaced_and_dropped():
    sheet = pasted(CLEAN).pasted("spear dam 5, Axe dam 2")
    assert [(weapon.name, weapon.dam) for weapon in sheet.weapons] == [("spear", 5), ("Axe", 2)]
    assert sheet.pasted("drop spear, remove Axe, drop stealth") == pasted("PHY 12")


def test_corrections_keep_a_pool_in_range():
    sheet = pasted("HP 5")
    assert [sheet.corrected("HP", typed).left("HP") for typed in ("+99", "-99", "7")] == [11, 0, 7]
    with refused("Set “max {field}” first", field="HP", most=11):
        sheet.corrected("HP", "12")


@pytest.mark.parametrize(
    ("text", "cause", "args"),
    [
        ("stelth 14", "Did you mean", {"name": "stealth"}),
        ("melee 14", "could be", {"names": listed(skills.MELEE, "or")}),
        ("PHY", "needs a name, then one whole number", {}),
        ("PHY 12.5", "not a whole number", {}),
        ("PHY 1000", "the most is", {"limit": 999}),
        ("PHY -1", "the least is", {"limit": 0}),
        ("PHY 12, physique 13", "twice", {"first": "12", "second": "13"}),
        ("HP 14/12", "over its maximum", {"now": 14, "most": 12}),
        ("att 2 dam 4", "names no weapon", {}),
        ("PHY 12 Spear att 2", "needs a comma", {}),
        ("Spear dam 4 Axe dam 3", "twice", {"key": "dam"}),
        ("Spear dam 4 stealth", "There is no", {"what": _("Warfare skill")}),
        ("Spear dam 4 tgt 0", "the least is", {"limit": 1}),
        ("drop Spear", "There is no", {"what": _("weapon, trained skill or detail")}),
        ("a " * 300, "too long", {}),
        (",".join(f"W{n} dam 1" for n in range(13)), "holds {most} weapons", {"most": 12}),
    ],
)
def test_a_doubtful_line_is_refused_with_its_cause(text, cause, args):
    with refused(cause, **args):
        pasted(text)


def test_any_paste_is_refused_or_makes_a_sheet_that_reads_back():
    rng = random.Random(7)
    names = [*Singer().numbers(), "Spear", "att", "dam", "tgt", "quick", "drop", "form:", "IV"]
    noise = [*",,,;\n/:=-+−*()İſ٣½\u200b", "", "0", "1000", "9" * 12, "🗡", "slashing"]

    def entry():
        shapes = [
            [rng.choice(names), str(rng.randint(0, 25))],
            [rng.choice(names + noise), "dam", str(rng.randint(0, 9)), rng.choice(noise)],
            rng.choices(names + noise, k=rng.randint(1, 5)),
        ]
        return rng.choice([" ", " ", ""]).join(rng.choices(shapes, [6, 3, 1])[0])

    read = 0
    for _paste in range(1500):
        text = ", ".join(entry() for _entry in range(rng.randint(1, 4)))
        try:
            sheet = pasted(text)
        except RuleError:
            continue
        read += 1
        assert Singer.model_validate_json(sheet.model_dump_json()) == sheet
        again = pasted(sheet.as_text())
        assert (again.numbers(), again.weapons) == (sheet.numbers(), sheet.weapons), text
        assert again.details == sheet.details, text
    assert read > 300


def test_only_the_highest_hit_counts():
    champion = Adversary(mortality=5).hit(3, 1).hit(4, 1).hit(2, 1)
    assert (champion.end_goal, champion.fallen) == (9, False)


def test_minions_fall_by_the_head_but_not_to_no_damage():
    imps = Adversary(rank=Rank.MINION, heads=3)
    assert [imps.hit(1, 2).heads, imps.hit(0, 2).heads, imps.hit(1, 9).fallen] == [1, 3, True]


def test_a_paste_with_an_unknown_name_is_offered_names_as_it_has_no_list_to_pick_from():
    with refused("Choose {names}") as refusal:
        pasted("PHY 12, Total 37")
    assert says(refusal.value.message, "{count} more")
