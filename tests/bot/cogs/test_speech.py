import json
from io import BytesIO
from random import Random

import pytest
from PIL import Image
from simcord.components import walk_components

from bot.art import portraits
from bot.store import schema
from rules.errors import RuleError
from rules.state.portrait import IMAGE_BYTES
from tests.bot.transfer.exports import carried, export
from tests.tables.fights import fight
from tests.tables.stored import documents, rows

CAMPAIGN = """
    gm: /campaign create name:Salt game:freeform
    ana: /character create name:Mira
"""
LINK = "https://example.com/face.png"


def picture(format="PNG", size=(300, 400), mode="RGB", **options):
    file = BytesIO()
    Image.new(mode, size).save(file, format, **options)
    return file.getvalue()


def thumbnails(table):
    parts = (part for m in table.screen.changed for part in walk_components(m.components))
    return [part["media"]["url"] for part in parts if part["type"] == 11]


async def assets(table):
    return [key for _, key in await documents(table) if key.startswith("asset:")]


async def test_a_player_speaks_only_for_their_own_and_a_gm_for_anyone(table):
    await table.play(f"""{CAMPAIGN}
        bo: /say as:Mira text:I yield.
        expect: [only bo] not your character
        bo: /say as:The King text:I yield.
        expect: [only bo] no character called
        bo: /say text:Hello.
        expect: [table] bo
        gm: /say as:mira text:I yield.
        expect: [table] Mira
        expect: Played by gm
        gm: /say as:Mi text:Part of a name is a new name.
        expect not: Mira
    """)


async def test_a_gm_who_names_nobody_is_not_the_foe_whose_turn_it_is(table):
    await table.play("""
        gm: /conflict start game:freeform
        gm: /track add name:Imp init:3
        gm: /conflict next
        gm: /say text:The roof falls in.
        expect not: Imp
    """)


async def test_the_form_keeps_paragraphs_and_a_refusal_gives_the_text_back(table):
    long = "word " * 700
    await table.play(rf"""{CAMPAIGN}
        ana: /say
        ana: {{text: First.\n\n\n{long}[[d20+]]}}
        expect: [only ana] Nothing was said
        ana: [Edit]
        expect: {long}[[d20+]]
        ana: {{text: First.\n\n\n{long}}}
        expect: [table] First.
    """)
    assert "> First.\n> \n> word" in "".join(
        part.get("content", "")
        for message in table.screen.changed
        for part in walk_components(message.components)
    )


async def test_inline_rolls_read_the_speakers_sheet_and_keep_a_foes_secret(table):
    await table.play(f"""{CAMPAIGN}
        ana: /track sheet text:stealth 4
        dice: 10, 3, 4
        ana: /say text:Quiet [[d20+stealth]], then [[2d6[fire]]]!
        expect: Quiet 🎲14, then 🎲7!
        ana: /log
        expect: inline rolls: 14, 7
        ana: /say text:{"[[d6]]" * 11}
        expect: [only ana] The most is 10
        gm: /conflict start
        gm: /track add name:Imp hp:9 secret:stats
        gm: /say as:Imp text:[[hp]]
        expect: [only gm] secret
        dice: 6, 2
        ana: /say text:[[blades 2]]
        expect: 🎲6
    """)


@pytest.mark.parametrize("game", ["astro-inferno", "contingency", "flagstone", "anima-prime"])
async def test_the_option_say_rolls_inline_and_is_kept_in_the_log(table, game):
    await table.play(f"""{fight(game)}
        dice: 77
        gm: /effect add who:Imp name:Burning say:It burns for [[d100]] days.
        expect: [table] It burns for 🎲77 days.
        bo: /log
        expect: It burns for 🎲77 days.
        expect: inline rolls: 77
    """)


async def test_a_question_rolls_its_narration_only_once_it_is_answered(table):
    await table.play(f"""{fight("freeform")}
        dice: 11
        gm: /scene next say:After [[d100]] years.
        expect not: 11
        dice: 22
        gm: [Next scene]
        expect: [table] After 🎲22 years.
    """)


async def test_talk_can_be_taken_back_and_never_buries_a_move(table):
    await table.play(CAMPAIGN + "ana: /counter set name:gold value:5")
    await table.play("bo: /say text:Chatter.\n" * 25)
    await table.play("""
        ana: /say text:A slip.
        ana: /undo
        ana: [Undo]
        expect: undid: Mira (ana) speaks
        bo: /recap
        bo: [Next page]
        bo: [Next page]
        expect not: A slip.
        ana: /say text:[[d6]]
        bo: /say text:More chatter.
        ana: /undo
        expect: gold
    """)


async def test_an_upload_is_shrunk_and_shown_and_goes_with_its_character(table, tmp_path):
    (tmp_path / "mira.png").write_bytes(picture())
    await table.play(CAMPAIGN + "ana: /character portrait file:mira.png\nrestart")
    await table.play("ana: /say text:Hello.")
    assert len(thumbnails(table)) == 1
    assert Image.open(BytesIO(table.screen.files["portrait.webp"])).size == (192, 192)
    await table.play("ana: /character delete who:Mira\nana: [Delete]")
    assert await assets(table) == []
    await table.play("ana: /undo\nana: [Undo]\nana: /say text:Back.")
    assert len(thumbnails(table)) == 1


async def test_an_npcs_portrait_is_private_and_serves_its_copies(table):
    await table.play(f"""{CAMPAIGN}
        gm: /character portrait who:Goblin
        gm: {{link: {LINK}}}
        expect not: [table]
        gm: /conflict start
        gm: /track add name:Goblin count:2
        gm: /say as:goblin 2 text:Grr.
    """)
    assert thumbnails(table) == [LINK]
    await table.play("ana: /character rename who:Mira name:Goblin\nana: /say text:Who am I?")
    assert thumbnails(table) == []
    await table.play(f"bo: /character portrait who:Goblin 1 link:{LINK}\nexpect: not your")


@pytest.mark.parametrize(
    "link",
    [
        "http://example.com/a.png",
        "attachment://a.png",
        "example",
        "https://localhost/a.png",
        "https://me:secret@example.com/a.png",
        "https://cdn.discordapp.com/attachments/1/2/a.png?ex=1",
    ],
)
async def test_a_link_that_would_not_last_is_refused(table, link):
    await table.play(f"{CAMPAIGN}ana: /character portrait link:{link}\nexpect: [only ana] attach")
    assert await assets(table) == []


@pytest.mark.parametrize(
    ("format", "mode"),
    [
        ("PNG", "RGBA"),
        ("PNG", "P"),
        ("PNG", "I;16"),
        ("JPEG", "CMYK"),
        ("GIF", "P"),
        ("WEBP", "RGB"),
    ],
)
def test_any_usual_picture_becomes_a_small_webp(format, mode):
    assert Image.open(BytesIO(portraits.shrunk("a", picture(format, mode=mode)))).format == "WEBP"


def test_noise_fits_too_and_metadata_is_dropped():
    noise, exif = BytesIO(), Image.Exif()
    Image.frombytes("RGBA", (192, 192), Random(1).randbytes(192 * 192 * 4)).save(noise, "PNG")
    assert len(portraits.shrunk("a", noise.getvalue())) <= IMAGE_BYTES
    exif[0x010F] = "Mira's phone"
    assert b"phone" not in portraits.shrunk("a", picture("JPEG", exif=exif))


@pytest.mark.parametrize(
    "data",
    [b"", b"<svg/>", picture()[:90], picture("BMP"), picture(size=(6000, 5000), mode="1")],
    ids=["empty", "svg", "cut", "bmp", "huge"],
)
def test_what_is_no_usable_picture_is_refused(data):
    with pytest.raises(RuleError):
        portraits.shrunk("a", data)


async def test_a_recap_is_the_last_sitting_with_enough_before_it(table):
    await table.play(CAMPAIGN + "ana: /say text:Long ago.\nwait 7 days")
    await table.play("".join(f"ana: /say text:Line {n}.\n" for n in range(13)))
    await table.play("""
        gm: /clock add name:Doom secret:true say:Nobody hears this.
        gm: /clock add name:Alarm
        wait 7 days
        ana: /say text:Where were we?
        gm: /recap
        expect: Line 0.
        expect not: Long ago.
        gm: [Next page]
        expect: Where were we?
        expect: Clocks: Alarm
        expect not: Nobody hears
        expect not: Doom
        gm: [Show the table]
        expect: [table] Line 12.
        bo: /recap
        bo: [Before that]
        expect: Long ago.
        expect not: Still open
        bo in #table/Aside: /recap
        expect: no story here
    """)


EVERYTHING = f"""{CAMPAIGN}
    ana: /character portrait file:mira.png
    bo: /character create name:Tam
    gm: /character portrait who:Tam link:{LINK}
    gm: /character portrait who:Innkeeper link:{LINK}
    ana: /say text:Zorblat is my word.
    ana: /undo
    ana: [Undo]
    ana: /say text:Zorblat again.
    ana: /note add text:Zorblat was here.
    ana: /note add text:Zorblat left.
    gm: /note delete text:left
    ana: /counter set name:gold value:5 who:party say:Zorblat pays.
    gm: /undo
    gm: [Undo]
    ana: /counter set name:xp value:3
    ana: /clock add name:Project
    bo: /note add text:Keep me.
    gm: /note add text:A secret. secret:true
    gm: /clock add name:Doom secret:true
"""


async def test_all_of_it_moves_with_the_campaign(table, tmp_path):
    (tmp_path / "mira.png").write_bytes(picture())
    await table.play(EVERYTHING)
    before = await export(table)
    assert len(before["state"]["assets"]) == 7
    await table.play("gm in Elsewhere#hall: /campaign import file:*.json")
    assert carried(await export(table, "gm in Elsewhere#hall")) == carried(before)
    await table.play("ana in Elsewhere#hall: /recap\nexpect: Zorblat again.")
    await table.play("ana in Elsewhere#hall: /say text:Hello.")
    assert len(thumbnails(table)) == 1


@pytest.mark.parametrize(
    "asset",
    [
        {"kind": "blank"},
        {"kind": "note", "id": "x", "text": "a"},
        {"kind": "portrait", "id": "pc.1", "link": "javascript:1"},
        {"kind": "portrait", "id": "pc.1", "image": "AAAA"},
        {
            "kind": "clock.secret",
            "id": "a",
            "clock": {"id": "a", "name": "A", "segments": 2, "filled": 3},
        },
        {"id": "a"},
    ],
)
async def test_an_edited_asset_is_refused_by_its_place(table, tmp_path, asset):
    await table.play(CAMPAIGN)
    exported = await export(table)
    exported["state"]["assets"] = [asset]
    (tmp_path / "edited.json").write_text(json.dumps(exported))
    await table.play("gm in #side: /campaign import file:edited.json\nexpect: state.assets.0")


async def test_erasure_takes_a_persons_words_and_pictures_and_no_others(table, tmp_path):
    (tmp_path / "mira.png").write_bytes(picture())
    await table.play(f"""{EVERYTHING}
        gm: /campaign export
        gm in Elsewhere#hall: /campaign import file:*.json
        ana: /privacy
        expect: Notes: 2
        expect: Portraits: 2
        ana: [Erase]
        ana: [Erase for good]
    """)
    for each in schema.metadata.sorted_tables:
        for row in map(str, await rows(table, each.select())):
            assert "Zorblat" not in row
            assert str(table.world.user("ana").id) not in row
    assert len(await assets(table)) == 2 * 5
    await table.play("bo: /privacy\nbo: [Erase]\nbo: [Erase for good]")
    assert len(await assets(table)) == 2 * 3
