"""Installing, listing and removing what is kept under the home folder."""

import re
import sqlite3
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Literal, NamedTuple

from indexer.knowledge.errors import KnowledgeFileError
from indexer.knowledge.settings import KnowledgeSettings
from indexer.knowledge.vocabulary.model import TOPICS, Vocabulary
from indexer.progress import Progress, silent
from lexicon.folding import term_key

_RESERVED = ("wikipedia", "web", "none")


class Installed(NamedTuple):
    name: str
    kind: str
    contents: str
    bytes: int
    licence: str
    used: bool


class VocabularyChoices(NamedTuple):
    name: str | None = None
    facet: str | None = None
    topics: Literal["join", "replace"] | None = None
    match: Literal["words", "meaning"] | None = None
    licence: str | None = None


def import_files(
    paths: Sequence[Path],
    settings: KnowledgeSettings,
    choices: VocabularyChoices,
    progress: Progress = silent,
    workers: int | None = None,
) -> list[str]:
    """Import the dumps as one store and each other file as a vocabulary, and give their names.

    Every file is read before anything is replaced.
    """
    from indexer.knowledge.vocabulary.reading import plain_name, read_vocabulary
    from indexer.knowledge.wikipedia.dump import is_dump
    from indexer.knowledge.wikipedia.importer import import_dumps

    dumps = [path for path in paths if is_dump(path)]
    if dumps and len(dumps) < len(paths):
        # Taking a broken part for a vocabulary would replace the store with the other parts.
        stray = next(path for path in paths if path not in dumps)
        raise KnowledgeFileError(
            f"{stray} is not a MediaWiki XML dump. Nothing was imported; "
            "import dumps and vocabularies in separate commands."
        )
    if dumps:
        if any(choices):
            raise KnowledgeFileError("These options are for vocabularies, not for dumps.")
        import_dumps(dumps, settings.wikipedia_store, progress, workers)
        return ["wikipedia"]
    vocabularies = {
        _name(choices.name or plain_name(path).stem): read_vocabulary(path) for path in paths
    }
    if len(vocabularies) < len(paths):
        raise KnowledgeFileError("Two of the files would have one name. Import each with --name.")
    for name, vocabulary in vocabularies.items():
        vocabulary.facet = TOPICS if choices.topics else choices.facet or vocabulary.facet
        vocabulary.replaces_topics = choices.topics == "replace"
        vocabulary.licence = choices.licence or vocabulary.licence
        if choices.match:
            vocabulary.by_meaning = choices.match == "meaning"
        if vocabulary.by_meaning and settings.lexicon:
            from indexer.knowledge.vocabulary.meaning import entry_vectors

            entry_vectors(vocabulary, settings.lexicon, progress)
        vocabulary.save(settings.vocabulary_folder / f"{name}.json")
    return list(vocabularies)


def installed(settings: KnowledgeSettings) -> list[Installed]:
    """What cannot be read is listed with its fault, so that it can be removed."""
    found = []
    for name, path in _files(settings).items():
        kind = name if name in _RESERVED else "vocabulary"
        describe = {"wikipedia": _wikipedia, "web": _web, "vocabulary": _vocabulary}[kind]
        try:
            contents, licence, used = describe(path, settings)
        except (KnowledgeFileError, sqlite3.Error) as error:
            contents, licence, used = str(error), "", False
        found.append(Installed(name, kind, contents, path.stat().st_size, licence, used))
    return found


def remove(name: str, settings: KnowledgeSettings) -> None:
    files = _files(settings)
    if name not in files:
        raise KnowledgeFileError(
            f"Nothing named {name!r} is installed. See what is with: facetwire knowledge list"
        )
    with suppress(FileNotFoundError):
        files[name].unlink()


def _files(settings: KnowledgeSettings) -> dict[str, Path]:
    own = {"wikipedia": settings.wikipedia_store, "web": settings.web_cache}
    return {name: path for name, path in own.items() if path.exists()} | (
        settings.installed_vocabularies
    )


def _name(text: str) -> str:
    name = term_key(re.sub(r"[.]", " ", text)).replace(" ", "-")[:60]
    if not name or name in _RESERVED:
        raise KnowledgeFileError(f"A vocabulary cannot be named {text!r}. Choose with --name.")
    return name


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _wikipedia(path: Path, settings: KnowledgeSettings) -> tuple[str, str, bool]:
    from indexer.knowledge.wikipedia.store import LICENCE, Store

    about = Store(path).about
    counts = ", ".join(
        _counted(about[f"{noun}s"], noun) for noun in ("article", "redirect", "link")
    )
    wikis = ", ".join(about["wikis"]) or "an unnamed wiki"
    origin = f"{'an excerpt of ' if about['excerpt'] else ''}{wikis}"
    return f"{counts} from {origin}, imported {about['imported']}", LICENCE, settings.wikipedia


def _web(path: Path, settings: KnowledgeSettings) -> tuple[str, str, bool]:
    with closing(sqlite3.connect(path)) as cache:
        [(count,)] = cache.execute("SELECT count(*) FROM answers")
    return _counted(count, "cached answer"), "each site's own", bool(settings.searxng_url)


def _vocabulary(path: Path, settings: KnowledgeSettings) -> tuple[str, str, bool]:
    vocabulary = Vocabulary.load(path)
    place = (
        "in place of the topics" if vocabulary.replaces_topics else f"facet {vocabulary.facet!r}"
    )
    contents = (
        f"{_counted(len(vocabulary.entries), 'concept')} from {vocabulary.source}, {place}, "
        f"matched by {'meaning' if vocabulary.by_meaning else 'words'}"
    )
    used = settings.vocabularies is None or path.stem in settings.vocabularies
    return contents, vocabulary.licence or "not stated in the file", used
