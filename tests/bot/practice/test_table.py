import pytest

from bot.practice.errors import FailedPlayError, MalformedPlayError


@pytest.mark.parametrize(
    ("typed", "received"),
    [
        ("name:The Pit text:View: a door", "The Pit / View: a door"),
        ("text:my name is x name:A text:b", "A text:b / my name is x"),
        ("The Pit count:−2", "The Pit / -2"),
        ("NAME: a\u00a0 Size:very  LARGE loud:Yes", "a / xl / True"),
        ("name:a size:XL text:", "a / xl"),
        ("name:a user:@Bo role:Keepers channel:#side", "a / @bo / @Keepers / #side"),
    ],
)
async def test_options_reach_the_bot_as_discord_would_send_them(table, typed, received):
    assert await table.play(f"ana: /Toy  echo {typed}") == f"[table] {received}"


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("count:1", "requires option 'name'"),
        ("name:a count:10", "must be ≤ 9"),
        ("name:a count:two", "not a valid integer"),
        ("name:a size:small", "only allows"),
        (f"name:{'x' * 31}", "at most 30 characters"),
    ],
)
async def test_what_discord_would_refuse_is_a_private_line(table, typed, reason):
    out = await table.play(f"ana: /toy echo {typed}")
    assert out.startswith("[only ana] Discord would not send this.")
    assert reason in out


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ("ana: /toy ecko name:a", "line 2: There is no command /toy ecko. Did you mean /toy echo"),
        ("ana: /toy echo nam:a", "line 2: 'nam:a' has no place here. This takes: name, text"),
        ("ana: /toy echo name:a file:nowhere.json", "line 2: Cannot attach nowhere.json"),
        ("ana /toy echo", "line 2: 'ana /toy echo' is not a step"),
        ("dice: six", "line 2: 'dice: six' is not a step"),
        ("forum #table", "line 2: #table exists already"),
    ],
)
async def test_a_malformed_step_names_its_line(table, step, message):
    with pytest.raises(MalformedPlayError, match=message):
        await table.play(f"# a comment\n{step}")


async def test_an_attachment_is_a_path_or_a_file_that_the_bot_sent(table, tmp_path):
    (tmp_path / "mine.json").write_text("typed")
    assert await table.play("gm: /toy echo name:a file:mine.json") == "[table] a / typed"
    assert "(file pit.json)" in await table.play("gm: /toy export")
    assert await table.play("gm: /toy echo name:a file:pit.json") == "[table] a / saved"
    assert await table.play("gm: /toy echo name:a file:*.json") == "[table] a / saved"


async def test_only_the_gm_manages_the_server(table):
    await table.play("""
        gm: /toy whoami
        expect: [only gm] manager=True
        role Keepers: ana bo
        nickname ana: Ana the Bold
        Ana: /toy whoami
        expect: Ana the Bold ['Keepers'] manager=False
        ana leaves
        ana: /toy whoami
        expect: ana []
    """)


async def test_the_transcript_echoes_steps_and_prints_cards_as_plain_text(table):
    await table.play("\ufeff gm:\t/toy card \r\n\r\n")
    assert table.transcript.splitlines() == [
        "> gm: /toy card",
        "[table] Pit",
        "[table] small (portrait)",
        "[table] a *star*",
        "[table] Imp [Hit]",
        "[table] (image) A map",
        "[table] [Go] [No]",
        "[table] (pinned)",
        "[table] board",
    ]
    assert table.board() == "board"


async def test_a_press_finds_the_newest_visible_button(table):
    await table.play("""
        gm: /toy buttons title:old labels:Roll,Hold
        gm: /toy buttons title:new labels:Roll again,🎲 Roll,+1,-1
        bo: /toy buttons title:secret labels:Roll private:true
        restart
        ana: [roll]
        expect: ana pressed 🎲 Roll on new
        ana: [Roll a]
        expect: ana pressed Roll again on new
        ana: [Ho]
        expect: ana pressed Hold on old
        ana: [-1]
        expect: pressed -1
        bo: [Roll]
        expect: on secret
    """)
    with pytest.raises(FailedPlayError, match=r"no \[Flee\] to press. On show: \[Roll again\]"):
        await table.play("ana: [Flee]")


async def test_a_removed_button_is_pressed_stale_and_a_disabled_one_is_not_sent(table):
    await table.play("gm: /toy buttons title:card labels:Once,Off")
    assert "[only ana] Discord would not send this. [Off] is disabled" in await table.play(
        "ana: [Off]"
    )
    assert await table.play("ana: [Once]") == "[table] (edited)\n[table] ana pressed Once"
    assert await table.play("bo: [Once]") == "[table] (edited)\n[table] bo pressed Once"


async def test_menus(table):
    await table.play("""
        gm: /toy menus
        expect: Target: [Imp] [Ogre] [Rat]
        ana: [og]
        expect: picked ['O']
        ana: [Rat] [Imp]
        expect: picked ['R', 'I']
        ana: [Rat] [Imp] [Ogre]
        expect: [only ana] takes from 1 to 2
        ana: [@bo]
        expect: picked bo
    """)


async def test_forms(table):
    assert (await table.play("ana: /toy form")).splitlines() == [
        "[only ana] (form) Last words",
        "[only ana] {What do you say?: }",
        "[only ana] {Name: Ash}",
        "[only ana] {Ending: Death} [Death] [Retirement]",
    ]
    assert "Discord would not send this" in await table.play("ana: {}")
    out = await table.play(r"ana: {what do you say: Run, fools:\nnow}")
    assert out == "[table] Ash (d): Run, fools:\n[table] now"
    await table.play("ana in #side: /toy form")
    out = await table.play("ana: {WORDS: Bye, Name: Bo, end: retire}")
    assert out == "[table in #side] Bo (r): Bye"
    with pytest.raises(FailedPlayError, match="ana has no form open"):
        await table.play("ana: {words: again}")


async def test_places(table):
    await table.play("""
        forum #quests
        category Wilds: #woods
        ana in #table/Ambush: /toy where
        expect: [table in #table/Ambush] public_thread under text
        ana in #quests/The Dragon: /toy where
        expect: public_thread under forum
        ana in #woods: /toy where
        expect: text under category
        gm in Elsewhere#hall: /toy whoami
        expect: [only gm in Elsewhere#hall] manager=True
        ana in DM: /toy where
        expect: [dm ana] private
    """)


async def test_who_sees_what(table):
    await table.play("""
        private #den: gm
        gm in #den: /toy echo name:plot
        ana: /toy whisper
        expect: [dm ana] ||psst||
        expect not: [table] psst
        ana in #den: /toy echo name:peek
        expect: Discord would not send this
    """)
    assert table.seen_by("gm") == "[table in #den] plot\n[table] sent"
    assert table.seen_by("ana").startswith("[table] sent\n[dm ana] ||psst||")


async def test_closed_dms(table):
    assert await table.play("ana closes DMs\nana: /toy whisper") == "[table] refused with 50007"
    assert "[dm ana]" in await table.play("ana opens dms\nana: /toy whisper")


async def test_a_mention_is_not_always_a_ping(table):
    assert await table.play("gm: /toy ping user:bo really:false") == "[table] @bo"
    assert table.screen.pinged == set()
    await table.play("gm: /toy ping user:bo really:true")
    assert table.screen.pinged == {"bo"}


async def test_waiting_moves_the_clock(table):
    assert await table.play("wait 3 days\nana: /toy clock") == "[table] 2026-01-04 00:00"


async def test_suggestions(table):
    assert await table.suggestions("ana: /toy echo count:1 name:Ch") == ["Champion", "Chimera"]
    assert await table.play("ana: suggest /toy echo name:Z") == "[only ana] (no suggestions)"
    with pytest.raises(FailedPlayError, match="26 suggestions"):
        await table.suggestions("ana: /toy echo name:many")


async def test_simultaneous_presses_both_meet_the_live_button(table):
    await table.play("gm: /toy buttons title:card labels:Roll")
    out = await table.together("ana: [Roll]", "bo: [Roll]")
    assert out == "[table] ana pressed Roll on card\n[table] bo pressed Roll on card"


@pytest.mark.parametrize(
    ("how", "message"),
    [("log", "logged an error: it broke"), ("defer", "still thinking"), ("mute", "did not answer")],
)
async def test_a_fault_in_the_bot_fails_the_play(table, how, message):
    with pytest.raises(FailedPlayError, match=message):
        await table.play(f"ana: /toy fail how:{how}")


async def test_expect_reads_only_the_last_output(table):
    await table.play("""
        ana: /toy echo name:first
        ana: /toy echo name:**Goal** 14
        expect: GOAL **14**
        expect not: first
    """)
    for step in ("expect: first", "expect: toy echo", "expect not: goal", "expect: [only ana]"):
        with pytest.raises(FailedPlayError, match=r"line 1: .* in:\n\[table\] Goal 14"):
            await table.play(step)
