"""Each message is in its reader's language. Made-up catalogues mark every sentence with theirs."""

import re
from gettext import NullTranslations

import pytest
from discord import Locale

from bot.app import Undercup
from bot.locales import commands, languages
from bot.locales.commands import CommandTranslator
from bot.practice.errors import MalformedPlayError
from bot.practice.table import PracticeTable
from bot.store.schema import SYNCED_COMMANDS
from rules.languages import LANGUAGES, nearest

GERMAN_TABLE = """
    language gm: de
    language ana: fr
    language bo: es-419
    gm: /conflict start game:contingency
"""


class Marked(NullTranslations):
    def __init__(self, compiled):
        super().__init__()
        self._mark = compiled.read().decode()

    def gettext(self, message):
        return f"«{self._mark}»{message}"

    def ngettext(self, one, many, count):
        return self.gettext(one if count == 1 else many)


@pytest.fixture(autouse=True)
def catalogues(tmp_path, monkeypatch):
    for module in (languages, commands):
        monkeypatch.setattr(module, "CATALOGUES", tmp_path)
    monkeypatch.setattr(languages, "GNUTranslations", Marked)
    for code in LANGUAGES:
        languages.catalogue_of(code).write_text(code)
    languages.language.cache_clear()
    yield tmp_path
    languages.language.cache_clear()


def spoken(shown, audience=""):
    lines = [line for line in shown.splitlines() if line.startswith(audience)]
    assert lines, shown
    return set(re.findall("«(.*?)»", "\n".join(lines))) or {"en"}


def test_every_locale_of_discords_has_a_language():
    found = {locale.value: nearest(locale.value) for locale in Locale}
    assert {found.pop(code) for code in ("es-ES", "es-419")} == {"es"}
    assert [found.pop(code) for code in ("de", "fr", "pt-BR")] == ["de", "fr", "pt-BR"]
    assert set(found.values()) == {"en"}


async def test_with_no_campaign_a_roll_is_in_the_rollers_language(table):
    assert spoken(await table.play("language ana: pt\nana: /roll dice:d6")) == {"pt-BR"}
    assert spoken(await table.play("ana: /luck share:true")) == {"pt-BR"}
    assert spoken(await table.play("language bo: ja\nbo: /roll dice:d6")) == {"en"}


async def test_the_table_sees_its_creators_language_and_a_reader_their_own(table):
    assert spoken(await table.play(GERMAN_TABLE), "[table]") == spoken(table.board()) == {"de"}
    for command in ("/roll dice:d6", "/luck share:true", "/odds dice:2d6 share:true"):
        assert spoken(await table.play(f"ana: {command}"), "[table]") == {"de"}
    for command in ("/roll dice:d6 show:me", "/roll dice:2d", "/help", "/contingency sheet"):
        assert spoken(await table.play(f"ana: {command}"), "[only ana]") == {"fr"}
    assert spoken(await table.play("bo: [«de»My turn]"), "[only bo]") == {"es"}
    assert spoken(await table.play("cy: /help")) == {"en"}


async def test_the_house_rule_redraws_the_board_and_undo_brings_it_back(table):
    await table.play("""
        gm: /conflict start game:contingency
        language gm: de
        gm: /campaign rule name:language value:francais
        expect: [table] «fr»House rule language: English → Français
    """)
    assert spoken(table.board()) == {"fr"}
    await table.play("gm: /campaign rule name:language value:PT-br")
    assert spoken(table.board()) == {"pt-BR"}
    await table.play("gm: /undo\ngm: [«de»Undo]")
    assert spoken(table.board()) == {"fr"}
    await table.play("gm: /campaign rule name:language value:Klingon\nexpect: Deutsch")
    offered = await table.suggestions("gm: /campaign rule name:language value:")
    assert offered == list(LANGUAGES.values())


async def test_a_reminder_is_in_the_tables_language_and_a_waiting_card_follows_a_change(table):
    await table.play(f"""{GERMAN_TABLE}
        ana: [«de»Join]
        gm: /campaign rule name:reminder value:1
        gm: /call roll:d20 who:ana
    """)
    assert spoken(await table.play("wait 1 minute\nwait 2 hours\nwait 1 minute")) == {"de"}
    await table.play("gm: /campaign rule name:language value:es\nexpect: «es»To roll: ana")


@pytest.mark.parametrize(("between", "language"), [("", "fr"), ("restart", "de")])
async def test_a_dm_is_in_its_readers_language_while_that_is_known(table, between, language):
    await table.play(f"""{GERMAN_TABLE}
        gm: /campaign rule name:fate-dm value:gm
        ana: [«de»Join]
        language gm: fr
        gm: /help
        {between}
    """)
    assert spoken(await table.play("ana: /roll dice:d6 show:gm"), "[dm gm]") == {language}


async def test_a_late_message_keeps_its_language_over_a_restart(table, monkeypatch):
    async def crash(*_):
        pass

    await table.play(GERMAN_TABLE)
    monkeypatch.setattr(table.bot.dispatcher.sender, "deliver", crash)
    table.strict = False
    await table.play("ana: /roll dice:d6\nbo: /roll dice:d6 show:me")
    late = await table.play("restart\nwait 1 minute")
    assert (spoken(late, "[table]"), spoken(late, "[dm bo]")) == ({"de"}, {"es"})


async def test_an_export_is_in_the_tables_language(table):
    await table.play(f"{GERMAN_TABLE}\nana: [«de»Join]\nlanguage gm: fr\ngm: /campaign export")
    files = table.messages()[-1].attachments
    assert len(files) == 2
    for file in files:
        assert spoken(table.env.backend.cdn.get(file["url"]).decode()) == {"de"}


async def test_suggestions_are_in_the_readers_language(table):
    await table.play("language ana: fr\ngm: /conflict start game:flagstone\nana: [Join]")
    assert spoken("\n".join(await table.suggestions("ana: /flagstone act aim:"))) == {"fr"}


async def test_a_play_names_an_unknown_language(table):
    with pytest.raises(MalformedPlayError, match="not a language"):
        await table.play("language ana: elvish")


@pytest.mark.sqlite
async def test_commands_are_synced_in_translation_and_again_when_a_catalogue_changes(catalogues):
    class Translating(Undercup):
        def __init__(self, *args, **options):
            super().__init__(*args, **options, translator=CommandTranslator())

    async with PracticeTable.open(bot_type=Translating) as table:
        synced = await table.env.as_bot(table.bot.tree.fetch_commands())
        [roll] = [command for command in synced if command.name == "roll"]
        assert roll.description_localizations[Locale.german].startswith("«de»")
        assert not roll.name_localizations
        first = await table.bot.store.memo(SYNCED_COMMANDS)
        (catalogues / "de.mo").write_text("DE")
        await table.play("restart")
        assert await table.bot.store.memo(SYNCED_COMMANDS) != first
