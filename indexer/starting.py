"""Starting workers and loading language data. It imports late, so that both go on at once."""

import math
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial

from indexer.options import Options
from indexer.progress import Progress, silent
from indexer.workers import BATCH_ARTICLES, Workers, available_cores, scratch_folder
from lexicon import Lexicon


def prepare(lexicon: Lexicon, progress: Progress) -> None:
    """Load the language data, and compile what is not yet in the cache."""
    import indexer.registry  # noqa: F401
    from indexer.hierarchies.taxonomy import taxonomy
    from lexicon.english import english
    from lexicon.places.gazetteer import gazetteer

    with progress("Preparing language data", 3) as advance:
        for step in (english, gazetteer, lambda lexicon: taxonomy(lexicon).vectors):
            step(lexicon)
            advance(1)


@contextmanager
def local_workers(options: Options, articles: int | None = None) -> Iterator[Workers]:
    """As many as so many articles can keep busy."""
    cores = options.workers or available_cores()
    count = cores if articles is None else min(cores, math.ceil(articles / BATCH_ARTICLES))
    with (
        scratch_folder(options.knowledge.home / "scratch") as folder,
        closing(Workers(count, folder, options.host)) as workers,
    ):
        workers.warm_up(partial(prepare, options.lexicon, silent))
        yield workers
