"""A JSON file. A list is read an element at a time; an object is parsed whole."""

import json
import re
from collections.abc import Iterator
from typing import Any, TextIO

from indexer.reading import limits
from indexer.reading.files import File
from indexer.reading.formats import Items
from indexer.reading.formats.json_objects import DECODER, TOO_DEEP, Objects

_BETWEEN_VALUES = re.compile(r"[\s,]*")


def read(file: File) -> Items:
    objects = Objects(file)
    is_list = file.head.lstrip().startswith("[")
    with file.open() as stream:
        for number, (line, value) in enumerate(_values(file, stream), 1):
            place = f"item {number}" if is_list else f"line {line}"
            yield from objects.read(value, f"{file.label}, {place}")
    objects.finish()


def _values(file: File, stream: TextIO) -> Iterator[tuple[int, Any]]:
    """Each value at the top of the file, or in a list there, with its line."""
    # The streaming parsers refuse NaN and lone surrogates, which Python's own writer produces.
    window, at, line = "", 0, 1
    in_list = ended = False
    while True:
        start = _BETWEEN_VALUES.match(window, at).end()  # type: ignore[union-attr]
        line, at = line + window.count("\n", at, start), start
        if window.startswith("]" if in_list else "[", at):
            in_list, at = not in_list, at + 1
            continue
        if ended and at == len(window) and not in_list:
            return
        try:
            value, end = DECODER.raw_decode(window, at)
        except RecursionError:
            raise file.error(TOO_DEEP) from None
        except json.JSONDecodeError as error:
            cut_short = error.pos > len(window) - 20 or error.msg.startswith("Unterminated")
            if ended or not cut_short:
                line += window.count("\n", at, error.pos)
                cause = "it ends too soon" if error.pos >= len(window) else error.msg
                raise file.error(f"it is not valid JSON at line {line} ({cause})") from None
            if len(window) - at > limits.DOCUMENT_BYTES:
                raise file.error(
                    f"it holds an object of over {limits.DOCUMENT_BYTES // limits.MB} MB. "
                    "Save the articles as a list, or as JSON Lines"
                ) from None
            more = stream.read(max(limits.MB, len(window) - at))
            window, at, ended = window[at:] + more, 0, not more
        else:
            yield line, value
            line, at = line + window.count("\n", at, end), end
