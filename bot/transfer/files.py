"""Fitting an export into Discord's attachments, and taking it out again."""

import json
import zlib
from collections.abc import Iterator
from io import BytesIO
from lzma import LZMAError
from typing import NamedTuple
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from bot.uploads import MIB
from rules.errors import RuleError
from rules.message import Text, _, decimal
from rules.moves.import_checks import DamageError
from rules.state import export

PART_SIZE = 8 * MIB
"""Parsing takes many times the memory of a file, so it is done in pieces of about this size."""
FILE_LIMIT = 25 * MIB
UNZIPPED_LIMIT = 500 * MIB
MAX_VALUES = 2_000_000
"""In one JSON file. An export starts a new part before it has so many."""
SECONDS, MEMORY = 10 * 60, 2048 * MIB
"""For the process that reads or writes one. Discord waits 15 minutes for an answer."""
_ZIP_OVERHEAD = 1024
_BITE = 4096


class File(NamedTuple):
    name: str
    data: bytes

    @property
    def is_zip(self) -> bool:
        return self.name.lower().endswith(".zip")


class Volumes:
    """Zip files that each fit in one attachment and open by themselves."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._buffers: list[BytesIO] = []

    def add(self, file: File) -> None:
        size = len(zlib.compress(file.data)) + _ZIP_OVERHEAD
        if not self._buffers or self._buffers[-1].getbuffer().nbytes + size > self._limit:
            self._buffers.append(BytesIO())
        with ZipFile(self._buffers[-1], "a", ZIP_DEFLATED) as volume:
            volume.writestr(file.name, file.data)

    def files(self, stem: str) -> list[File]:
        count = len(self._buffers)
        return [
            File(f"{stem}{f'-{number}-of-{count}' if count > 1 else ''}.zip", buffer.getvalue())
            for number, buffer in enumerate(self._buffers, 1)
        ]


def require_size(name: Text, size: int, limit: int = FILE_LIMIT) -> None:
    if size > limit:
        raise RuleError(
            _(
                "{file} is too large: the most is {most} MiB. Nothing was imported.",
                file=name,
                most=limit // MIB,
            )
        )


def json_files(attached: File) -> Iterator[File]:
    """Nothing, for the chronicle or any other file that is plainly not the campaign."""
    if not attached.is_zip:
        if attached.name.lower().endswith(".json") or export.FORMAT.encode() in attached.data:
            yield attached
        return
    try:
        with ZipFile(BytesIO(attached.data)) as volume:
            # A Mac adds a hidden twin of every file that it zips.
            members = [
                member
                for member in volume.infolist()
                if member.filename.lower().endswith(".json") and "__MACOSX" not in member.filename
            ]
            total = sum(member.file_size for member in members)
            require_size(_("Unzipped, {file}", file=attached.name), total, UNZIPPED_LIMIT)
            for member in members:
                require_size(member.filename, member.file_size)
                yield File(member.filename, _unzip(volume, member))
    except (BadZipFile, zlib.error, LZMAError, EOFError, OSError, RuntimeError, ValueError):
        raise DamageError(attached.name, _("it is not a whole zip file")) from None


def _unzip(volume: ZipFile, member: ZipInfo) -> bytes:
    # A zip can lie about sizes. Small bites bound what comes out, except with bzip2.
    if member.compress_type == ZIP_BZIP2:
        raise RuleError(_("That zip is packed with bzip2. Attach the JSON file, or a plain zip."))
    with volume.open(member) as stream:
        return b"".join(iter(lambda: stream.read(_BITE), b""))


def _require_few_values(name: str, text: str) -> None:
    """Parsed, `{}` takes thirty times its room in a file, so values are counted first."""
    text = text.replace("\\\\", "").replace('\\"', "")
    values = quotes = 0
    for start in range(0, len(text), _BITE):
        pieces = text[start : start + _BITE].split('"')
        values += sum(map("".join(pieces[quotes % 2 :: 2]).count, "{[,"))
        quotes += len(pieces) - 1
        if values > MAX_VALUES:
            raise DamageError(
                name,
                _("it holds over {most} values, which no export does", most=decimal(MAX_VALUES)),
            )


def parse(file: File) -> object:
    def refuse_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
        if len(fields := dict(pairs)) < len(pairs):
            seen: set[str] = set()
            for key, _value in pairs:
                if key in seen:
                    raise DamageError(f"{file.name}, {key}", _("that key is given twice"))
                seen.add(key)
        return fields

    try:
        text = file.data.decode(json.detect_encoding(file.data))
        _require_few_values(file.name, text)
        return json.loads(text, object_pairs_hook=refuse_repeats)
    except json.JSONDecodeError as error:
        place = _(
            "{file}, line {line}, column {column}",
            file=file.name,
            line=error.lineno,
            column=error.colno,
        )
        raise DamageError(place, _("it is not valid JSON")) from None
    except UnicodeDecodeError as error:
        place = _("{file}, byte {byte}", file=file.name, byte=error.start)
        raise DamageError(place, _("it is not saved as UTF-8")) from None
    except (RecursionError, ValueError):
        raise DamageError(file.name, _("it nests too deep, or a number is too long")) from None
