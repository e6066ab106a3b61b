import re
from collections import deque

import pytest

from bot import art
from bot.cards.card import Card
from bot.cards.outgoing import Outgoing, Route
from bot.cards.plain import plain
from bot.cards.rich import APPLICATION, MOST_DRAWN
from bot.delivery.payloads import payloads
from bot.locales import ENGLISH
from rules import dice, systems
from rules.message import Die, Person, _, code, faces, spoiler, undrawn
from rules.stored_message import from_json, to_json

ID = 10**18
EMOJIS = dict.fromkeys(art.names(), ID)
COMMANDS = {"roll": 1, "conflict start": 2, "conflict show": 2, "log": 3}


@pytest.fixture(autouse=True)
def application():
    APPLICATION.know(EMOJIS, COMMANDS)
    yield
    APPLICATION.know({}, {})


def rich(text):
    return APPLICATION.enriched(ENGLISH).markdown(text)


def short(text):
    return rich(text).replace(f":{ID}", "").replace("<:", "<")


def scripted(*queued):
    return dice.ScriptedDice(b"seed", deque(queued))


def worked(notation, *queued):
    return dice.working(dice.roll(dice.parse(notation), scripted(*queued)).results[0])


@pytest.mark.parametrize(
    ("die", "shown"),
    [
        (Die(20, 17), "<d20_17>"),
        (Die(8, None), "<d8_covered>"),
        (Die(6, 5, counts=True), "<d6_5_hit>"),
        (Die(6, 1, mark="dropped"), "<d6_1_out>"),
        (Die(20, 20, mark="critical"), "<d20_20_crit>"),
        (Die("F", -1), "<df_minus>"),
        (Die(100, 47), "<d100_40><d10_7>"),
        (Die(100, 100), "<d100_00><d100_0>"),
        (Die(100, 47, mark="dropped"), "~~`47`~~"),
        (Die(7, 3), "`3`"),
    ],
)
def test_a_die_is_drawn_and_still_reads_as_its_number(die, shown):
    assert short(die) == shown
    assert plain(rich(die)) == plain(ENGLISH.markdown(die))


@pytest.mark.parametrize(
    ("notation", "queued", "shown"),
    [
        ("2d6+3", (4, 5), "2d6 (<d6_4> <d6_5>) + 3"),
        ("2d20kh1", (20, 1), "(<d20_20_crit> <d20_1_out>)"),
        ("3d10>=7f1", (7, 1, 3), "(<d10_7_hit> <d10_1>✗ <d10_3>)"),
        ("1d6!", (6, 2), "(<d6_6>! <d6_2>)"),
        ("1d6ro1", (1, 4), "(1→<d6_4>)"),
        ("2d6!!", (6, 2, 3), "(`9`!, `2`)"),
    ],
)
def test_a_pool_is_drawn_whole_or_not_at_all(notation, queued, shown):
    assert short(worked(notation, *queued)).endswith(shown)


@pytest.mark.parametrize(
    ("typed", "queued", "names"),
    [
        ("v5 2 hunger 1", (3, 10), ["d10_3", "d10_10_wine"]),
        ("daggerheart", (4, 9), ["d12_4_sky", "d12_9_violet"]),
        ("genesys ability challenge", (7, 1), ["ability_as", "challenge_blank"]),
        ("fate", (1, 2, 3, 3), ["df_minus", "df_blank", "df_plus", "df_plus"]),
        ("coc 50", (4, 4), ["d100_40", "d10_4"]),
    ],
)
def test_a_systems_kinds_of_dice_have_their_own_faces(typed, queued, names):
    text = systems.parse(typed).roll(scripted(*queued)).dice_text
    assert re.findall(r"<(\w+)>", short(text)) == names
    assert from_json(to_json(text)) == text


def test_a_narrative_die_reads_as_its_symbols_until_it_is_uploaded():
    APPLICATION.know({}, {})
    assert "`success+advantage`" in rich(
        systems.parse("genesys ability").roll(scripted(7)).dice_text
    )


def test_text_stands_in_for_a_missing_face_a_large_pool_and_the_log():
    for text in faces(6, [1] * (MOST_DRAWN + 1)), worked("31d6"), undrawn(Die(6, 1)):
        assert rich(text) == ENGLISH.markdown(text)
    assert short(spoiler(faces(6, [1] * MOST_DRAWN))).count("<d6_1>") == MOST_DRAWN
    APPLICATION.know({"d6_4": ID}, {})
    assert short(worked("2d6", 4, 5)) == "2d6 (`4`, `5`)"


@pytest.mark.parametrize(("lines", "drawn"), [(2, True), (8, False)])
def test_pictures_never_cost_a_second_message(lines, drawn):
    card = Card("Volley", [faces(6, [3] * 20)] * lines)
    [payload] = payloads(Outgoing(Route.TABLE, 1, 1, [card]))
    assert ("<:d6_3:" in str(payload.as_new())) == drawn


@pytest.mark.parametrize(
    ("sentence", "shown"),
    [
        (_("See /log, or /conflict show now."), "See </log:3>, or </conflict show:2> now."),
        (_("`/conflict start` opens one."), "</conflict start:2> opens one."),
        (_("**Try** `/roll dice:2*3`"), "**Try** </roll:1> `dice:2*3`"),
        (_("Use /roll dice:{name}", name="axe"), "Use </roll:1> dice:axe"),
        (_("/rolling, hit/roll, /conflict, `/x`"), "/rolling, hit/roll, /conflict, `/x`"),
        (_("{who} {said}", who=Person(1, "/roll"), said=code("/log")), "/roll `/log`"),
    ],
)
def test_a_command_in_our_own_words_is_clickable(sentence, shown):
    assert rich(sentence) == shown
    assert plain(shown) == ENGLISH.plain(sentence)


async def test_commands_stay_clickable_after_a_start_that_skips_the_sync(table):
    await table.play("restart\nana: /help")
    id = table.env.backend.find_command("conflict", None)["id"]
    assert f"</conflict start:{id}>" in str(table.screen.changed)
    assert [entry.method for entry in table.env.backend.http_requests].count("PUT") == 1
