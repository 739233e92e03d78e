"""The ways of making a name. Each takes a `Context` and yields drafts."""

from collections.abc import Callable, Iterator

from naming.styles.blends import blends
from naming.styles.compounds import compounds, sober_compounds
from naming.styles.context import Context, Draft
from naming.styles.metaphors import field_phrases, metaphors
from naming.styles.puns import puns
from naming.styles.reduplications import reduplications
from naming.styles.spellings import abbreviations, clippings, respellings
from naming.tone import Tone

Maker = Callable[[Context], Iterator[Draft]]

_SOBER: dict[str, Maker] = {"metaphor": field_phrases, "compound": sober_compounds}
_PLAIN: dict[str, Maker] = {"metaphor": metaphors, "compound": compounds}
_PLAYFUL: dict[str, Maker] = {
    "blend": blends,
    "pun": puns,
    "reduplication": reduplications,
    "clipping": clippings,
    "respelling": respellings,
    "abbreviation": abbreviations,
}


def makers(tone: Tone) -> dict[str, Maker]:
    """By style, those that the tone allows."""
    return _SOBER if tone.is_sober else _PLAIN | _PLAYFUL if tone.is_playful else _PLAIN
