"""What an admin can say about the input."""

import io
from collections.abc import Mapping
from dataclasses import dataclass, field

from indexer.reading.columns import MAPPABLE
from indexer.reading.errors import ReadError
from indexer.reading.formats import FORMAT_NAMES


@dataclass(frozen=True)
class ReadOptions:
    """`None` leaves each choice to the input itself."""

    origin: str | None = None  # stands in for the file's name in keys
    format: str | None = None
    encoding: str | None = None
    columns: Mapping[str, str] = field(default_factory=dict)  # field -> the input's column
    day_first: bool | None = None
    # The name that a browser gave. The source must then be one regular file.
    uploaded_as: str | None = None

    def __post_init__(self) -> None:
        if self.format is not None and self.format not in FORMAT_NAMES:
            raise ReadError(f"No format is named {self.format!r}. Use: {', '.join(FORMAT_NAMES)}.")
        for name in self.columns:
            if name not in MAPPABLE:
                raise ReadError(f"No field is named {name!r}. Use: {', '.join(MAPPABLE)}.")
        if self.origin is not None and not 0 < len(self.origin) <= 200:
            raise ReadError("An origin has 1 to 200 characters.")
        try:
            io.TextIOWrapper(io.BytesIO(), self.encoding or "utf-8")
        except (LookupError, ValueError):
            raise ReadError(
                f"No encoding is named {self.encoding!r}. Try utf-8, cp1252 or shift_jis."
            ) from None
