"""JSON Lines: one object on each line."""

import json

from indexer.reading import limits
from indexer.reading.entries import Rejected
from indexer.reading.files import File
from indexer.reading.formats import Items
from indexer.reading.formats.json_objects import DECODER, TOO_DEEP, Objects


def read(file: File) -> Items:
    objects = Objects(file)
    most = limits.ROW_CHARACTERS
    with file.open() as stream:
        for number, line in enumerate(iter(lambda: stream.readline(most + 1), ""), 1):
            where = f"{file.label}, line {number}"
            if len(line) > most:
                while line and not line.endswith(("\n", "\r")):
                    line = stream.readline(most)
                yield Rejected(where, f"it is over {most:,} characters long")
            elif not line.isspace():
                try:
                    value = DECODER.decode(line.lstrip("\ufeff").rstrip().removesuffix(","))
                except json.JSONDecodeError as error:
                    yield Rejected(where, f"it is not JSON ({error.msg}: column {error.colno})")
                except RecursionError:
                    yield Rejected(where, TOO_DEEP)
                else:
                    yield from objects.read(value, where)
    objects.finish()
