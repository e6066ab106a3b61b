import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from bot.store import schema
from bot.store.migrate import migrate
from bot.store.urls import parse_url

RELEASED = Path(__file__).parents[2] / "fixtures" / "0.1.0" / "undercup.db"
TEXT = "🎲 **ana rolls 11**\n> For \\*glory\\*!\n\n2d6 (`6`, `2`) + 3\n-# Seen by <@{bo}>"
AGAIN = {"type": 2, "style": 2, "label": "Again", "custom_id": "1*38f367e2b57304abfea6bc4d"}
MENU = {"type": 3, "placeholder": "Or", "options": [{"label": "One", "value": AGAIN["custom_id"]}]}


async def test_a_message_that_the_release_left_owed_goes_out_whole(table, tmp_path):
    guild, ana, bo = table.world.home.id, table.world.member("ana").id, table.world.member("bo").id
    text = TEXT.format(bo=bo)
    old = {"route": "table", "channel": table.world.main.id, "user": ana, "text": text}
    old |= {"colour": 0x8A8F98, "users": [bo], "roles": [], "peek": "", "slot": "", "updates": ""}
    old["rows"] = [{"type": 1, "components": [control]} for control in (AGAIN, MENU)]
    path = shutil.copy(RELEASED, tmp_path / "released.db")
    with closing(sqlite3.connect(path)) as database, database:
        row = (7, 0, guild, None, ana, table.now(), json.dumps(old))
        database.execute("INSERT INTO owed VALUES (?, ?, ?, ?, ?, ?, ?)", row)
        call = (AGAIN["custom_id"], guild, ana, f'1["roll.again","","d1+4 {"x" * 90}","everyone"]')
        database.execute("INSERT INTO long_calls VALUES (?, ?, ?, ?)", call)
    await migrate(parse_url(f"sqlite:///{path}"))
    with closing(sqlite3.connect(path)) as database:
        (migrated,) = database.execute("SELECT * FROM owed")
    await table.bot.store.write(lambda c: c.execute(schema.owed.insert().values(migrated)))

    await table.play("wait 30 seconds\nexpect: Or: [One]")
    (message,) = table.messages()
    assert message.content.startswith(f"<@{bo}> {text}\n-# Late")
    assert table.screen.pinged == {"bo"}
    await table.play("ana: [Again]\nexpect: 5")
