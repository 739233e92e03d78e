"""Places: the words that go with a town's name, which place a name means, and aboutness."""

from collections.abc import Iterable, Mapping
from pathlib import Path

import numpy as np
import orjson
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from indexer.document import Document
from indexer.extractors.places.contexts import AFTER, DATA, neighbours
from indexer.extractors.places.extractor import ABOUT, MEANT, PlaceExtractor
from indexer.extractors.places.resolution import Readings
from training.analysed import Analysed, analysed
from training.corpora import Corpora, labels
from training.scorers import Examples, fit_and_save, labelled

_LEAST_USES = 15
_EVERY = 4  # so that these easy examples do not swamp the hard ones


def fit(corpora: Corpora) -> None:
    texts = {
        name: analysed(corpora, name)
        for name in sorted({row["corpus"] for row in labels("toponyms")})
    }
    fit_contexts(texts.values())
    fit_scorers(texts)


def fit_scorers(texts: Mapping[str, Analysed]) -> None:
    extractors = {name: one.fitted(PlaceExtractor(one.lexicon)) for name, one in texts.items()}
    examples = {}
    for name, corpus in texts.items():
        given = [row for row in labels("toponyms") if row["corpus"] == name]
        meant = {(row["row"], row["name"]): row["place"] for row in given}
        # A name is rightly read where its article is about that place.
        about = [row for row in labels("place-aboutness") if row["corpus"] == name]
        about = [row for row in about if row["about"] == "1"][::_EVERY]
        right = {(row["row"], row["place"]) for row in about}
        rows, batch = corpus.part(row["row"] for row in (*given, *about))
        readings = extractors[name].readings(batch)
        listed = [((rows[row], word), key) for row, word, key in _listed(readings)]
        meant = {use: key for use, key in listed if (use[0], key) in right} | meant
        truth = [key == meant[use] if use in meant else None for use, key in listed]
        examples[name] = labelled(readings.features, truth)
    examples["written"] = _written(texts, extractors)
    fit_and_save(examples, DATA / "toponyms.json", MEANT, hidden=8, penalty=3, seeds=8)

    examples = {}
    for name in sorted({row["corpus"] for row in labels("place-aboutness")}):
        given = [row for row in labels("place-aboutness") if row["corpus"] == name]
        about = {(row["row"], row["place"]): row["about"] == "1" for row in given}
        rows, batch = texts[name].part(row["row"] for row in given)
        found = extractors[name].places(batch)
        pairs = zip(found.rows, found.places, strict=True)
        truth = [about.get((rows[row], place.key)) for row, place in pairs]
        examples[name] = labelled(found.features, truth)
    fit_and_save(examples, DATA / "aboutness.json", ABOUT, hidden=8, penalty=10)


def _listed(readings: Readings) -> Iterable[tuple[int, str, str]]:
    """The article's row, the name and the candidate's key."""
    found = readings.found
    for use, candidate in zip(readings.use, readings.candidates, strict=True):
        yield found.row[use], found.names[found.name[use]], candidate.key


def _written(texts: Mapping[str, Analysed], extractors: Mapping[str, PlaceExtractor]) -> Examples:
    """One-sentence briefs, each read as an addition to a corpus. Real articles have few such."""
    parts = []
    for name, corpus in texts.items():
        if given := [row for row in labels("written-toponyms") if row["corpus"] == name]:
            briefs = corpus.addition([Document("", row["text"]) for row in given])
            readings = extractors[name].readings(briefs)
            truth = [
                key == given[row]["place"] if word == given[row]["name"] else None
                for row, word, key in _listed(readings)
            ]
            parts.append(labelled(readings.features, truth))
    features = {key: np.hstack([one.features[key] for one in parts]) for key in parts[0].features}
    return Examples(features, np.hstack([one.truth for one in parts]))


def fit_contexts(corpora: Iterable[Analysed]) -> None:
    """Needs no labels: well-known towns and states are set against names that no place has."""
    contexts, truth = [], []
    for corpus in corpora:
        gazetteer = corpus.finder.parser.gazetteer
        uses = corpus.uses
        early = uses.groups.ranks(uses.offsets) < 2
        columns = uses.row[uses.groups.of], uses.written, uses.offsets
        for row, number, at in zip(*(part[early].tolist() for part in columns), strict=True):
            name, text = uses.names[number], corpus.documents[row].text
            place = gazetteer.likeliest(key := corpus.finder.parser.key(name))
            local = place and gazetteer.place(place).level in ("city", "area")
            if not place or local and gazetteer.famous(key) and key in gazetteer.names:
                contexts.append(neighbours(text, at, AFTER.match(text, at + len(name))["word"]))
                truth.append(bool(place))
    vectorizer = CountVectorizer(analyzer=list, min_df=_LEAST_USES)
    model = LogisticRegression(C=0.3, solver="liblinear").fit(
        vectorizer.fit_transform(contexts), truth
    )
    weights = zip(vectorizer.get_feature_names_out(), model.coef_[0].round(1).tolist(), strict=True)
    kept = {context: weight for context, weight in weights if abs(weight) >= 0.3}
    Path(str(DATA / "contexts.json")).write_bytes(
        orjson.dumps(kept, option=orjson.OPT_APPEND_NEWLINE)
    )
