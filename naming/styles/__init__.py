"""The ways of making a name. Each takes a `Workbench` and yields candidates."""

from collections.abc import Callable, Iterator

from naming.records import Candidate
from naming.styles.blends import blends
from naming.styles.compounds import compounds
from naming.styles.echoes import reduplications
from naming.styles.metaphors import metaphors
from naming.styles.puns import puns
from naming.styles.spellings import abbreviations, clippings, respellings
from naming.styles.workbench import Workbench

MAKERS: dict[str, Callable[[Workbench], Iterator[Candidate]]] = {
    "compound": compounds,
    "blend": blends,
    "pun": puns,
    "metaphor": metaphors,
    "reduplication": reduplications,
    "clipping": clippings,
    "respelling": respellings,
    "abbreviation": abbreviations,
}
