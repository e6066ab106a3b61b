import pytest

HIT, MISS = "3,3,3,3", "1,1,1,1"


@pytest.mark.parametrize(
    ("passion", "names", "target", "faces", "charge"),
    [
        ("Anger", None, "ana", MISS, 1),
        ("Anger", None, "ana", HIT, 1),
        ("Anger", None, "bo", HIT, 0),
        ("Compassion", None, "bo", HIT, 1),
        ("Compassion", None, "bo", MISS, 0),
        ("Compassion", None, "ana", HIT, 0),
        ("Fear", "Ogre", "bo", MISS, 1),
        ("Fear", None, "bo", MISS, 0),
        ("Love", "bo", "bo", MISS, 1),
        ("Love", "bo", "ana", HIT, 0),
    ],
)
async def test_what_an_enemys_strike_stirs(fight, passion, names, target, faces, charge):
    await fight.sheet("ana", f"passion {passion.lower()}")
    await fight.sheet("Ogre", "strike 4")
    if names:
        await fight.play(f"ana: [My turn]\nana: [{passion} {names}]")
    await fight.roll(faces, f"gm: /anima strike target:{target} dice:4 as:Ogre")
    assert fight.number("ana", "charge") == charge


async def test_fear_also_answers_a_token_and_names_one_enemy(fight):
    await fight.refuses("ana: /anima passion target:Ogre", "Only Fear and Love")
    await fight.sheet("ana", "passion Fear")
    await fight.play("ana: /anima passion target:Ogre\ngm: /anima foe name:Imp")
    await fight.refuses("ana: /anima passion target:Imp", "has named a Fear")
    await fight.roll("3,3,3,3,3", "gm: /anima maneuver dice:2 as:Imp")
    await fight.roll("3,3,3,3,3", "gm: /anima maneuver dice:2 as:Ogre")
    assert fight.number("ana", "charge") == 1


async def test_bloodlust_counts_the_wounds_that_were_dealt(fight):
    await fight.sheet("ana", "passion Bloodlust, strike 8")
    await fight.roll(HIT, "ana: /anima strike dice:4")
    assert fight.number("ana", "charge") == 2
    await fight.roll(HIT, "ana: /anima strike dice:4")
    assert fight.number("ana", "charge") == 3


@pytest.mark.parametrize(
    ("passion", "faces", "left"), [("Doubt", MISS, 3), ("Doubt", HIT, 1), ("Anger", MISS, 1)]
)
async def test_only_doubt_keeps_the_charge_of_a_miss(fight, passion, faces, left):
    await fight.sheet("ana", f"passion {passion}, strike 2, charge 3")
    await fight.roll(faces, "ana: /anima strike dice:2 bonus:2 charge:2")
    assert fight.number("ana", "charge") == left


@pytest.mark.parametrize(("others", "charge"), [("", 5), ("gm: /anima foe name:Imp\n", 2)])
async def test_glory_keeps_its_charge_only_for_the_last_foe(fight, others, charge):
    await fight.sheet("ana", "passion Glory, strike 6, charge 3")
    await fight.play(f"{others}dice: 3,3,3,3,3,3\nana: /anima strike target:Ogre dice:6")
    assert fight.number("ana", "charge") == 5
    assert f"ana · action 10 · strike 0 · charge {charge}" in await fight.play(
        "gm: /conflict close"
    )
