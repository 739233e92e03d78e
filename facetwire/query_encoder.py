"""The encoder that search is handed. It is loaded by the first query that needs it."""

from functools import cached_property
from typing import TYPE_CHECKING

import click

from lexicon import DownloadError, Lexicon

if TYPE_CHECKING:
    from lexicon.encoder import Encoder
    from lexicon.vectors import Vectors


class QueryEncoder:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon

    def __call__(self, text: str) -> "Vectors | None":
        """`None` if the encoder cannot be had, so that search still works offline."""
        return self._encoder.encode([text])[0] if self._encoder else None

    @cached_property
    def _encoder(self) -> "Encoder | None":
        try:
            return self._lexicon.encoder()
        except (DownloadError, OSError) as error:
            click.echo(f"Ranking by words alone, without the encoder. {error}", err=True)
            return None
