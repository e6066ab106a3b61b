import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.errors import RuleError
from rules.sheets import d20
from rules.sheets.d20 import Action, Cost, Creature, Damage, Save, as_text, merged, pasted
from rules.sheets.d20.words import ABILITIES, DAMAGE_TYPES

BLANK = Creature(game="5e")
FIGHTER = pasted(
    BLANK,
    "hp 24, ac 16, str 16, dex save +2, longsword +5 1d8+3 slashing, resist fire, "
    "second wind 1/1 short",
)


def test_a_typed_sheet():
    assert FIGHTER.model_dump(mode="json") == {
        "game": "5e",
        "ac": 16,
        "max_hp": 24,
        "scores": {"str": 16},
        "saves": {"dex": 2},
        "defenses": [{"kind": "resist", "to": "fire"}],
        "actions": [
            {"name": "longsword", "bonus": 5, "damage": [{"dice": "1d8+3", "type": "slashing"}]}
        ],
        "counters": [{"name": "second wind", "most": 1, "rest": "short"}],
    }
    assert [FIGHTER.check(name) for name in ("STR", "athletics", "dex save", "init")] == [
        3,
        3,
        2,
        None,
    ]


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("Axe +5 to hit, d8 + 3 S, crit 19–20", "Axe: +5 1d8+3 slashing crit 19"),
        ("axe +1 +6 1d8+4", "axe +1: +6 1d8+4"),
        ("sneak attack 3d6", "sneak attack: rider 3d6"),
        (
            "blast 8d6 fire DC 15 Dex level 3 +1d6 per level",
            "blast: dex dc 15 8d6 fire half level 3 higher 1d6",
        ),
        ("slots 4/3/2", "slot 1: 4/4 long, slot 2: 3/3 long, slot 3: 2/2 long"),
        ("level 2 slots 1/3, hit dice 3d10", "slot 2: 1/3 long, hit dice d10: 3/3 long"),
        ("Resistances: fire, cold", "resist fire, resist cold"),
        ("ki 3/short rest, flurry +5 1d4 costs ki", "flurry: +5 1d4 costs 1 ki\n\nki 3/3 short"),
    ],
)
def test_natural_spellings(typed, clean):
    assert as_text(pasted(BLANK, typed)) == clean


@pytest.mark.parametrize(
    "typed",
    [
        "axe +5 1d8 slasing",
        "ac 1000",
        "ac 1, ac 2",
        "slots 3/4",
        "ki 4/3",
        "fort +3",
        "multiattack 2 x",
    ],
)
def test_what_is_unclear_is_refused(typed):
    with pytest.raises(RuleError):
        pasted(BLANK, typed)


def test_a_full_sheet_reads_back_and_takes_no_more():
    full = BLANK.evolve(skills={f"lore {n}": 1 for n in range(300)})
    assert pasted(BLANK, as_text(full)) == full
    with pytest.raises(RuleError):
        pasted(full, "ac 10")


def test_counters_are_spent_and_refilled():
    tired = FIGHTER.spent(Cost(counter="Second Wind"))
    assert (tired.rested("turn"), tired.rested("long")) == (tired, FIGHTER)
    with pytest.raises(RuleError):
        tired.spent(Cost(counter="second wind"))


def test_a_second_import_keeps_what_was_spent_and_typed():
    old = pasted(FIGHTER, "hp 20/24, second wind 0/1, longsword +5 1d8 (silver)")
    new = pasted(BLANK, "hp 30, second wind 2/2 short, longsword +6 1d8")
    assert merged(old, new) == pasted(old, "hp 26/30, second wind 1/2, longsword +6 1d8 (silver)")


def tuples(of, most=2, key=None):
    return st.lists(of, max_size=most, unique_by=key or repr).map(tuple)


NAMES = st.sampled_from(
    ["Bite", "Axe +1", "Hex", "Épée", "Fire Bolt", "Resist Pain", "Ray 2", "剣"]
)
BONUS = st.integers(-9, 30)
PARTS = tuples(
    st.builds(
        Damage,
        dice=st.sampled_from(["1d6", "2d8+3", "1d4-1", "4", "1d6+1d4"]),
        type=st.sampled_from(DAMAGE_TYPES),
        persistent=st.booleans(),
    )
)
CONDITIONS = tuples(st.sampled_from(["prone", "frightened 2"]))
SAVES = st.builds(
    Save,
    ability=st.sampled_from(list(ABILITIES)),
    dc=st.integers(5, 30),
    damage=PARTS,
    success=st.sampled_from(["none", "half"]),
    conditions=CONDITIONS,
)
COMMON = {
    "name": NAMES,
    "recharge": st.integers(0, 6),
    "level": st.integers(0, 9),
    "higher": PARTS,
    "traits": tuples(st.sampled_from(["agile", "deadly d8", "reach 10 ft", "trip"])),
}
ACTIONS = (
    st.builds(
        Action,
        **COMMON,
        bonus=BONUS,
        damage=PARTS,
        extra=PARTS,
        instead=PARTS,
        save=st.none() | SAVES,
    )
    | st.builds(Action, **COMMON, save=SAVES)
    | st.builds(Action, **COMMON, damage=PARTS, rider=st.booleans())
)
COUNTERS = st.builds(
    d20.Counter,
    name=st.sampled_from(["Ki", "slot 3", "hit dice d8", "Hex"]),
    most=st.integers(3, 9),
    used=st.integers(0, 3),
    rest=st.sampled_from(["turn", "short", "long", "never"]),
)


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(
    st.builds(
        Creature,
        game=st.just("5e"),
        ac=st.none() | st.integers(0, 30),
        init=st.none() | BONUS,
        max_hp=st.integers(5, 2000),
        damage=st.integers(0, 5),
        scores=st.dictionaries(st.sampled_from(["str", "dex"]), st.integers(1, 30)),
        modifiers=st.dictionaries(st.just("wis"), BONUS),
        saves=st.dictionaries(st.sampled_from(list(ABILITIES)), BONUS),
        actions=tuples(ACTIONS, 4, lambda action: action.name),
        counters=tuples(COUNTERS, 3, lambda counter: counter.name),
    )
)
def test_a_creature_reads_back_from_its_text_and_its_json(creature):
    assert pasted(BLANK, as_text(creature)) == creature
    assert Creature.model_validate_json(creature.model_dump_json()) == creature
