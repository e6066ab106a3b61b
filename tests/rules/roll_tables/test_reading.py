import json
from random import Random

import pytest

from bot.locales import ENGLISH
from rules.errors import RuleError
from rules.roll_tables import read

CAVE = [(1, 3, "Bats, many"), (4, 5, "A bear"), (6, 6, "2d4 wolves")]
FOUNDRY = [{"range": [low, high], "weight": 1, "text": text} for low, high, text in CAVE]


def one(text, **options):
    (draft,) = read(text, **options)
    return draft


def said(texts):
    return " ".join(map(ENGLISH.plain, texts))


@pytest.mark.parametrize(
    "text",
    [
        "1-3 Bats, many\n4-5 A bear\n6 2d4 wolves",
        "\ufeffd6 Cave\r\n\r\n01–03.\u00a0Bats,\r\n many\r\n4 — 5: A bear\r\n6) 2d4 wolves\r\n",
        "- 1 to 3 Bats, many\n- 4..5 A bear\n- 6 - 2d4 wolves",
        "1-3\nBats, many\n4-5\nA bear\n6\n2d4 wolves",
        "1-3 Bats, many 4-5 A bear 6 2d4 wolves",
        "d6 Cave 1-3 Bats, many 4-5 A bear 6 2d4 wolves",
        "1-3 Bats, many; 4-5 A bear; 6 2d4 wolves",
        "Bats, many x3\n2x A bear\n2d4 wolves",
        '1-3,"Bats, many"\n4-5,A bear\n6,2d4 wolves',
        "1-3,Bats, many\n4-5,A bear\n6,2d4 wolves",
        "sep=;\nThe cave;\n;\nRoll;Result\n'1-3;Bats, many\n4-5;A bear\n6.0;2d4 wolves\n;\n",
        "1-3\tBats, many\n4-5\tA bear\n6\t2d4 wolves",
        "| d6 | What |\n|---|:--|\n| 1-3 | Bats, many |\n| 4-5 | A bear |\n| 6 | 2d4 wolves |",
        "Text;Weight\nBats, many;3\nA bear;2\n2d4 wolves;1",
        "```csv\nItem;Weight\nBats, many;3\nA bear;2\n2d4 wolves;1\nTotal;6\n```",
        "// The cave\n" + json.dumps({"results": FOUNDRY}),
        "Bats, many|3\nA bear|2\n2d4 wolves|1",
        "Bats, many|1-3\nA bear|4-5\n2d4 wolves|6",
        "min;max;text\n1;3;Bats, many\n4;5;A bear\n6;6;2d4 wolves",
        "1;3;Bats, many\n4;5;A bear\n6;6;2d4 wolves",
        json.dumps({"name": "Cave", "formula": "1d6", "results": FOUNDRY}),
        "!import-table --Cave --show\n!import-table-item --Cave --Bats<%%44%%> many --3 --\n"
        "!import-table-item --Cave --A bear --2 --a.png !import-table-item --Cave --2d4 wolves",
    ],
)
def test_every_format_gives_the_same_table(text):
    draft = one(text)
    assert (draft.dice, list(draft.rows), draft.faults) == ("1d6", CAVE, ())


@pytest.mark.parametrize(
    "rows",
    [
        ["10 gold", "20 gold", "50 gold"],
        ["2d4 wolves", "1d6 bats", "A bear"],
        ["A wolf", "2 goblins", "3 orcs", "A troll", "An owl"],
        ["{Weather}", "[[2d6]] gold"],
        ["A purse of 1,000", "A chest of 5,000"],
        ["Bats, many", "A bear, asleep"],
    ],
)
def test_a_bare_list_keeps_all_of_its_text(rows):
    for between in ("\n", "; "):
        assert [row.text for row in one(between.join(rows)).rows] == rows


@pytest.mark.parametrize(
    ("text", "dice", "last", "assumed"),
    [
        ("01-95 a\n96-00 b", "1d100", (96, 100), False),
        ("00-49 a\n50-99 b", "1d100-1", (50, 99), True),
        ("2-6 a\n7-12 b", "2d6", (7, 12), True),
        ("11-36 a\n41-66 b", "d66", (41, 66), True),
        ("1-60 a\n61-66 b", "1d66", (61, 66), False),
        ("d20\n1-18 a\n19+ b", "1d20", (19, 20), False),
    ],
)
def test_the_dice_follow_from_the_rows(text, dice, last, assumed):
    draft = one(text)
    assert (draft.dice, draft.rows[-1][:2], draft.faults) == (
        one("a;b", typed_dice=dice).dice,
        last,
        (),
    )
    assert ("assumed" in said(draft.notes)) == assumed


def test_typed_dice_number_a_bare_list():
    assert [row.low for row in one("a, b, c", typed_dice="2d2").rows] == [2, 3, 4]


def test_a_wrapped_line_may_start_with_a_number():
    assert one("1 A pit\n10 feet deep\n2 A door").rows == (
        (1, 1, "A pit 10 feet deep"),
        (2, 2, "A door"),
    )


def test_a_numbered_row_may_end_with_a_number():
    assert one("1-3 Gold, 20\n4 Gems, 2").rows == ((1, 3, "Gold, 20"), (4, 4, "Gems, 2"))


def test_slips_are_named():
    faults = said(one("d10\n1-4 a\n4-5 [[oops]]\n8 c\n11 d").faults)
    for part in (
        "no row has 6–7 or 9–10",
        "4 (rows 1 and 2)",
        "never rolls row 4",
        "oops in row 2",
    ):
        assert part in faults


def test_gaps_and_overlaps_are_named_exactly_when_there_are_any():
    random = Random(1)
    for _ in range(300):
        spans = [sorted(random.choices(range(1, 7), k=2)) for _ in range(3)]
        draft = one("\n".join(f"{a}-{b} row" for a, b in spans), typed_dice="d6")
        counts = [sum(a <= face <= b for a, b in spans) for face in range(1, 7)]
        faults = said(draft.faults)
        assert ("Gap" in faults, "Overlap" in faults) == (0 in counts, max(counts) > 1)


def test_foundrys_markup_becomes_text_dice_and_links():
    results = [
        {"name": "", "description": "<p>[[/r 2d4 # orcs]]{Some} @UUID[Actor.x]{Orcs} &amp; co</p>"},
        {"type": "document", "name": "Loot", "documentUuid": "Compendium.a.RollTable.b"},
        {"type": 1, "text": "Gems", "documentCollection": "RollTable"},
        {"name": "Trap", "description": "[[/damage 2d6 fire]], and &amp;Reference[prone]"},
    ]
    texts = [row.text for row in one(json.dumps({"results": results})).rows]
    assert texts == ["[[2d4]] Orcs & co", "{Loot}", "{Gems}", "Trap: 2d6 fire, and prone"]


def test_roll20s_text_may_hold_several_tables():
    first, second = read(
        "!import-table --A --hide\n!import-table-item --A --[[1t[B]]] a<%%-%%>b --1 --\n"
        "!import-table —B —show\n!import-table-item —B —x —2 —"
    )
    assert (first.name, first.hidden, first.rows) == ("A", True, ((1, 1, "{B} a--b"),))
    assert (second.name, second.hidden, second.rows) == ("B", False, ((1, 2, "x"),))


def test_a_csv_file_may_be_text_alone():
    draft = one('Result\n"Bats, many"\nA bear, asleep\n', is_csv=True)
    assert [row.text for row in draft.rows] == ["Bats, many", "A bear, asleep"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "no rows"),
        ("\n".join(["a"] * 1001), "1,001 rows"),
        ("a" * 1501 + "\nb", "Row 1 has over"),
        ("\n".join(["é" * 60] * 1000), "100 kB"),
        ("1-3 a\n9-4 b", "runs backwards"),
        ("1-3 a\n4-2000000 b", "Row 2 needs a range"),
        ("4-Jan,a\n5,b\n6,c", "Line 1: “4-Jan” looks like a range"),
        ("roll,text\n1,a\nsix,b", "Line 3: “six” is not"),
        ("weight,text\n1.5,a", "Line 2: a weight is a whole number"),
        ("text,weight\na,2\nb,", "Line 3: a weight"),
        ('{"results": [', "not valid JSON"),
        ('{"name": "Mira"}', "not a table"),
        ('{"results": [{"range": [1, null]}]}', "Row 1"),
        ("!import-table-item --A --b --many --", "weight"),
    ],
    ids=lambda value: value[:20],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(RuleError) as refusal:
        read(text)
    assert cause in ENGLISH.plain(refusal.value.message)


def test_any_text_is_read_or_refused():
    random = Random(2)
    pieces = [
        *'\n\n\n,;|\t"{}- 0123',
        "d6",
        "roll",
        "weight",
        "min",
        "max",
        "a",
        "x0",
        "00",
        "[[",
        "²",
        "٣",
    ]
    read_some = 0
    for _ in range(3000):
        text = "".join(random.choices(pieces, k=random.randint(1, 14)))
        try:
            read_some += bool(one(text, is_csv=random.random() < 0.5).rows)
        except RuleError:
            continue
    assert read_some > 1000


@pytest.mark.parametrize(
    "text",
    [
        "6- miss; 7-9 weak; 10+ strong",
        "10+ strong\n7–9 weak\n6– miss",
        "6-: miss; 7-9: weak; 10+: strong",
        "10+,strong\n7-9,weak\n6-,miss",
    ],
)
def test_open_ends_run_as_far_as_the_dice_in_any_order(text):
    rows = sorted(one(text, typed_dice="2d6").rows)
    assert rows == [(2, 6, "miss"), (7, 9, "weak"), (10, 12, "strong")]


@pytest.mark.parametrize(
    "rows", [['"Hello, there"', "Go away"], ["“No, thanks”", "Yes"], ['6" knife', '12" sword']]
)
def test_a_quotation_keeps_its_commas(rows):
    assert [row.text for row in one(", ".join(rows)).rows] == rows


@pytest.mark.parametrize(
    "text",
    [
        "1. A veteran with\n10+ years of service\n2. Orcs\n3. Wolves",
        "1 A veteran with\n10+ years of service\n2 Orcs\n3 Wolves",
        "1 A pit of\n10- or 20-foot depth\n2 Darts\n3 Gas",
        "10+ gold\n20+ silver\n5+ gems",
        "1- Goblins; 2- 3 orcs; 3- Wolves",
        '"Goblins, Orcs, Wolves"',
    ],
)
def test_what_only_looks_like_an_open_end_or_one_row_is_neither(text):
    assert [row[:2] for row in one(text).rows] == [(1, 1), (2, 2), (3, 3)]
