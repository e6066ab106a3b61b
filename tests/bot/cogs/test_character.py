import pytest

START = "gm: /campaign create name:Ash game:freeform\nana: /character create name:Mira\n"


async def test_a_player_switches_between_their_characters(table):
    await table.play(f"""{START}
        ana: /character create name:Tam
        ana: /character show
        expect: Tam
        ana: /character use name:mi
        ana: /character show
        expect: Mira
        bo: /character use name:Mira
        expect: not your character
        bo: /character create name:  MIRA
        expect: already a character
        bo: /character show name:Mria
        expect: Did you mean Mira?
    """)
    assert await table.suggestions("ana: /character use name:") == ["Mira", "Tam"]


async def test_renaming_and_giving(table):
    await table.play(f"""{START}
        ana: /character rename who:Mira name:Mira the Bold
        ana: /character give who:bold user:bo
        expect: @bo now plays Mira the Bold
        ana: /character rename who:bold name:Mine
        expect: not your character
        bo: /character list
        expect: Mira the Bold · @bo
    """)


async def test_deleting_asks_first_and_frees_the_seat(table):
    await table.play(f"""{START}
        gm: /conflict start
        ana: /conflict join
        ana: /character delete who:Mira
        expect: [only ana] Delete Mira?
    """)
    assert "Mira" in table.board()
    await table.play("ana: [Delete]\nexpect: [table] Mira is deleted")
    assert "Mira" not in table.board()


async def test_a_refusal_makes_no_character_and_a_gm_never_gets_one(table):
    await table.play("""
        gm: /conflict start game:freeform
        bo: /track sheet text:hp many
        gm: /conflict join
        gm: /character list
        expect: Nobody yet
    """)


@pytest.mark.parametrize(
    ("typed", "result"), [("7", 7), ("+2", 12), ("-3", 7), ("−3", 7), ("– 3", 7), ("７", 7)]
)
async def test_set_replaces_or_moves_a_number_in_the_open(table, typed, result):
    await table.play(f"""{START}
        ana: /track sheet text:dex 10
        ana: /set who:mira field:DEX value:{typed}
        expect: [table] Mira: dex 10 → {result}
    """)


async def test_set_refuses_what_it_cannot_read(table):
    await table.play(f"""{START}
        ana: /track sheet text:dex 10
        ana: /set who:Mira field:dex value:lots
        expect: [only ana]
        bo: /set who:Mira field:dex value:1
        expect: not your character
        ana: /character show
        expect: dex 10
    """)


@pytest.mark.parametrize(
    ("game", "sheet", "field", "shown"),
    [
        ("freeform", "/track sheet text:hp 20", "hp", "2/20 hp"),
        ("astro-inferno", "/astro sheet text:PHY 15", "hp", "HP 2/12"),
        ("contingency", "/contingency sheet text:Grace 3", "morale", "Morale 2/4"),
        ("flagstone", "/flagstone sheet text:health 20", "health", "Health 2/20"),
        ("anima-prime", "/anima sheet text:Blades 4", "action", "action 2"),
    ],
)
async def test_a_form_left_open_does_not_undo_what_happened_meanwhile(
    table, game, sheet, field, shown
):
    await table.play(f"""
        gm: /conflict start game:{game}
        ana: /conflict join
        ana: {sheet}
        ana: [Edit sheet]
        gm: /set who:ana field:{field} value:2
        ana: {{}}
    """)
    assert shown in table.board()
