import re

import pytest
from sqlalchemy import event

from bot.store.store import Store

CAMPAIGN = "gm: /conflict start game:freeform\n"


@pytest.mark.parametrize(
    ("typed", "faces", "title", "arithmetic"),
    [
        ("1d20+6 dex save", "11", "ana rolls 17 · dex save", "1d20 (11) + 6"),
        ("1D20+4", "11", "ana rolls 15", "1d20 (11) + 4"),
        ("1d20−2", "11", "ana rolls 9", "1d20 (11) − 2"),
        ("\ufeff 1d20\u00a0–\u20092\u200b", "11", "ana rolls 9", "1d20 (11) − 2"),
        ("2d6 >= 7", "5,4", "✅ ana rolls 9 · Success by 2", "2d6 (5, 4) ≥ 7"),
        ("2d6 >= 7", "1,4", "❌ ana rolls 5 · Failure by 2", "2d6 (1, 4) ≥ 7"),
        ("d20+5 adv", "3,20", "🌟 ana rolls 25 · critical", "2d20kh1 (3, 20) + 5"),
        (
            "8d10e10",
            "10,1,1,10,1,1,1,1,3,4",
            "ana rolls 33",
            "8d10! (10!, 1, 1, 10!, 1, 1, 1, 1, 3, 4)",
        ),
        ("1d1", "1", "ana rolls 1", "1d1 (1)"),
    ],
)
async def test_the_result_comes_first_and_then_the_reading(table, typed, faces, title, arithmetic):
    first, *_ = (await table.play(f"dice: {faces}\nana: /roll dice:{typed}")).splitlines()
    assert first.startswith("[table]")
    assert first.endswith(f"{title} · {arithmetic}")


async def test_a_count_and_a_space_repeat_the_roll(table):
    faces = ",".join(str(face) for face in range(1, 7) for _ in range(4))
    out = await table.play(f"dice: {faces}\nana: /roll 6 4d6")
    assert "ana rolls 4, 8, 12, 16, 20, 24" in out
    assert out.count("4d6 (") == 6


async def test_a_huge_roll_shows_every_total_in_one_message(table):
    table.dice.extend(face for face in range(11, 31) for _ in range(500))
    out = await table.play("ana: /roll 20 500d100")
    assert all(f"[table] {500 * face} · 500d100 (" in out for face in range(11, 31))
    assert "more)" in out
    assert len(table.messages()) == 1


@pytest.mark.parametrize("typed", ["1d1e1", "9999999d999999999", "d20+" * 200 + "1", "p 1d20"])
async def test_what_cannot_be_rolled_is_refused_in_private(table, typed):
    out = await table.play(f"dice: 1\nana: /roll {typed}")
    assert "[only ana] Nothing was rolled" in out
    assert "[table]" not in out
    assert list(table.dice) == [1]


async def test_labels_tags_and_names_stay_text(table):
    out = await table.play("""
        nickname ana: **Ana** ||
        dice: 7,2
        ana: /roll d20 #@everyone
        ana: /roll d6 [*a* `b`] # [x](https://example.com) __y__ ** <@123>
    """)
    assert "**Ana** || rolls 7 · @\u200beveryone" in out
    assert "[x](https://example.com) __y__ ** <@123>" in out
    assert "1d6 (2) [*a* `b`]" in out
    assert not table.screen.pinged
    assert r"\<@123>" in table.messages()[-1].content


async def test_the_longest_label_fits_and_spares_the_log(table):
    label = "*" * 480
    assert label in await table.play(f"ana: /roll 900d20 # {label}")
    assert len(table.messages()) == 1
    assert label in await table.play("ana: [Again]")
    assert "*" not in await table.play("ana: /log")


async def test_a_refusal_points_at_the_spot(table):
    lines = (await table.play("ana: /roll 2d6 + ``` 3")).splitlines()
    assert lines[-2:] == ["[only ana] 2d6 + ˋˋˋ 3", "[only ana]       ^"]


async def test_a_toss_up_rolls_nothing_until_a_reading_is_pressed(table):
    out = await table.play("dice: 5,6,1,2,3\nana: /roll 3d6!5")
    assert "[only ana] [3d6!=5] [3d6!>=5]" in out
    assert "[table]" not in out
    assert "17 · 3d6!>=5 (5!, 6!, 1, 2, 3)" in await table.play("restart\nana: [3d6!>=5]")


async def test_the_right_spelling_is_one_tap_away(table):
    await table.play("""
        ana: /roll 1d8 slashing + 2d6 fire
        dice: 1,2,3
        ana: [1d8]
        expect: [table] 1d8 (1) [slashing] + 2d6 (2, 3)
    """)


async def test_a_doubtful_spelling_is_explained_on_the_card(table):
    assert "x multiplies here" in await table.play("ana: /roll (2d6) x 10")


async def test_the_house_dialect_settles_a_toss_up_and_again_keeps_the_reading(table):
    await table.play(f"""{CAMPAIGN}
        dice: 10
        ana: /roll d20+5 > 15
        expect: Failure
        gm: /campaign rule name:notation value:roll20
        dice: 10
        ana: [Again]
        expect: Failure
        dice: 10
        ana: /roll d20+5 > 15
        expect: Success
        ana: /roll 2d6ro<2
        expect: [table] 2d6ro<=2
    """)


async def test_again_is_marked_and_is_the_pressers_own_roll(table):
    await table.play("dice: 4,9\nana: /roll d20+1 stealth\nrestart")
    out = await table.together("bo: [Again]", "bo: [Again]")
    assert re.findall(r"\[table\] .*rolls.*", out) == [
        "[table] 🎲 bo rolls again: 10 · stealth · 1d20 (9) + 1"
    ]


async def test_dice_work_in_a_dm(table):
    await table.play("""
        dice: 4,5,6
        ana in dm: /roll d6+10
        expect: rolls 14
        ana in dm: [Again]
        expect: again: 15
        ana in dm: /roll d6+10 show:sealed
        ana in dm: /reveal
        expect: reveals 16
        ana in dm: /odds 2d6
        expect: Mean 7
    """)


async def test_the_dice_commands_can_be_installed_by_a_user(table):
    tree = table.bot.tree
    for name in "roll", "odds", "reveal", "verify", "luck", "macro", "help", "log":
        command = tree.get_command(name).to_dict(tree)
        assert (command["integration_types"], command["contexts"]) == ([0, 1], [0, 1, 2]), name


async def test_a_sheets_names_stand_for_its_numbers_and_rolls(table):
    await table.play(f"""{CAMPAIGN}
        ana: /track sheet text:dex 3, sleight of hand -1, sword d20+dex
        ana: /macro save name:dex dice:9
        dice: 10,10,10
        ana: /roll d20 + DEX + sleight_of_hand
        expect: rolls 12
        expect: ana's dex = 3
        ana: /roll sword
        expect: rolls 13
        gm: /roll d20+dex as:ana
        expect: [table] ana rolls 13
        bo: [Again]
        expect: [only bo] not your character
        bo: /roll d20+dex
        expect: [only bo] “dex” is not dice
    """)
    assert await table.suggestions("ana: /roll dice:d20+sl") == ["d20+sl", "d20+sleight_of_hand"]
    assert await table.suggestions("ana: /roll dice:swo") == ["swo", "sword"]


@pytest.mark.parametrize("secret", ["stats", "all"])
async def test_a_secret_foes_numbers_never_reach_the_table(table, secret):
    await table.play(f"{CAMPAIGN}gm: /track add name:Wraith numbers:bite 4321 secret:{secret}")
    out = await table.play("""
        gm: /roll d20+bite as:Wraith
        expect not: [table] rolls
        dice: 1
        gm: /roll d20+bite as:Wraith show:me
        expect: [only gm] 4322
        gm: [Again]
        ana: /roll d20+bite as:Wraith show:me
        ana: /log
    """)
    assert "4321" in out
    assert "432" not in re.sub("[0-9a-f]{64}", "", table.seen_by("ana"))
    assert ("Wraith rolls" in table.seen_by("ana")) == (secret == "stats")


async def test_suggestions_start_with_what_was_typed(table):
    assert "2d6+3" in await table.suggestions("ana: /roll dice:")
    await table.play("""
        ana: /roll d20+5 stealth
        ana: /roll 2d6
        ana: /roll d20+5 stealth
        ana: /roll d20+9 poison show:me
        ana in Elsewhere#hall: /roll d20+7
        bo: /roll d20+1
        ana: /macro save name:steal dice:d20+2
    """)
    assert await table.suggestions("ana: /roll dice:") == ["d20+5 stealth", "2d6", "steal"]
    assert await table.suggestions("ana: /roll dice:d2") == ["d2", "d20+5 stealth"]
    assert await table.suggestions("ana: /odds dice:STEA") == ["STEA", "d20+5 stealth", "steal"]
    assert await table.suggestions("ana: /roll dice:" + "d20+" * 30) == []


async def test_a_plain_roll_looks_nothing_up(table, monkeypatch):
    await table.play(f"{CAMPAIGN}ana: /macro save name:axe dice:d12")
    reads = []

    def note(connection, cursor, statement, *_):
        if statement.startswith("SELECT"):
            reads.extend(re.findall(r"FROM (\w+)", statement))

    monkeypatch.setattr(Store, "read", None)
    event.listen(table.bot.store._writing.engine, "before_cursor_execute", note)
    await table.play("ana: /roll d20+5 stealth")
    # A batch of any moves checks for repeats and finds its campaigns, once for them all.
    assert set(reads) <= {"journal", "bindings", "documents"}
    await table.play("ana: /roll axe+axe")
    assert reads.count("macros") == 1
