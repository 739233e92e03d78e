"""The kinds of names, and the links from short forms."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import orjson

from indexer.annotators.mentions.parsing import Parser, Usage
from indexer.extractors.names import linking
from indexer.extractors.names.classifier import KindClassifier, choices, kind_classifier, lineages
from indexer.extractors.names.evidence import Evidence
from indexer.extractors.names.features import NameFeatures, name_features
from indexer.extractors.names.grouping import Classified, Encode
from indexer.extractors.names.variants import Candidate, candidates
from indexer.hierarchies.kinds import kinds
from lexicon.english import english
from lexicon.folding import term_key
from lexicon.places.gazetteer import gazetteer
from lexicon.vectors import Vectors
from training import name_kinds
from training.analysed import HEADLINES, Analysed, analysed
from training.corpora import Corpora, labels
from training.name_kinds import OR_NARROWER
from training.scorers import Examples, fit_and_save

# Left out together, so that each test has several kinds of news.
FOLDS = (
    ("guardian-2025-07", "duc2001", "roundups-2021"),
    ("allsides-1", "reuters21578", "wikinews-2019-2020"),
    ("bbc-news", "demo", "lgl"),
)
_WITHOUT_CONTEXT = 0.3  # the weight of a name that is listed with no corpus


class KindExamples(NamedTuple):
    features: NameFeatures
    keys: list[str]
    truth: list[str]


def fit(corpora: Corpora) -> None:
    one = cache(lambda name: corpora.lexicon.encoder().encode([name])[0])

    def encode(names: Sequence[str]) -> Vectors:
        return np.array([*map(one, names)])

    named = {row["corpus"] for row in labels("name-kinds")} - {""}
    texts = {name: analysed(corpora, name, for_names=True) for name in sorted(named)}
    words = Parser(Usage(), english(corpora.lexicon), gazetteer(corpora.lexicon))
    left_out = fit_kinds(kind_examples(texts, words, encode))
    fit_links(texts, left_out, encode)


def _by_corpus(name: str) -> dict[str, list[dict[str, str]]]:
    rows = defaultdict(list)
    for row in labels(name):
        rows[row["corpus"]].append(row)
    return rows


def kind_examples(
    texts: Mapping[str, Analysed], words: Parser, encode: Encode
) -> dict[str, KindExamples]:
    """A name is labelled in one corpus, and is an example in the others if it is distinctive."""
    rows, examples = _by_corpus("name-kinds"), {}
    elsewhere = {
        key: _lasting(row["kind"])
        for row in labels("name-kinds")
        if " " in (key := term_key(row["name"]))
        or not (words.english.lemma(key) or key in words.gazetteer.names or len(key) < 4)
        if row["kind"] != "person"
    }
    for name in ("", *texts):
        own = (*rows[name.removesuffix(HEADLINES)], *rows[name])
        truth = elsewhere | {term_key(row["name"]): row["kind"] for row in own}
        if name:
            parser = texts[name].finder.parser
            found = candidates(texts[name].evidence, parser)
            found = [one for one in found if one.keys[0] in truth]
        else:
            parser = words
            found = [
                Candidate([term_key(row["name"])], row["name"], Evidence()) for row in rows[""]
            ]
        features = name_features(found, encode([one.name for one in found]), parser)
        keys = [one.keys[0] for one in found]
        examples[name] = KindExamples(features, keys, [truth[key] for key in keys])
    return examples


def fit_kinds(examples: Mapping[str, KindExamples]) -> dict[str, KindClassifier]:
    """Saves the classifier, and gives for each corpus one that has not seen it."""
    print("kinds.npz: corpus left out, unseen names, right type, kind and narrower kind")
    left_out = {}
    for fold in FOLDS:
        tested = [name for name in examples if name.removesuffix(HEADLINES) in fold]
        classifier = _fitted({name: one for name, one in examples.items() if name not in tested})
        for name in tested:
            left_out[name] = classifier
            _report(name, examples[name], classifier)
    name_kinds.save(_fitted(examples))
    kind_classifier.cache_clear()
    return left_out


def _fitted(examples: Mapping[str, KindExamples]) -> KindClassifier:
    parts = [one.features for one in examples.values()]
    features = NameFeatures(
        [row for part in parts for row in part.named],
        np.vstack([part.vectors for part in parts]),
        np.vstack([part.cues for part in parts]),
    )
    truth = [kind for one in examples.values() for kind in one.truth]
    weights = [1 if name else _WITHOUT_CONTEXT for name, one in examples.items() for _ in one.truth]
    keys = (key for one in examples.values() for key in one.keys)
    known = {
        key: _lasting(kind).removesuffix(OR_NARROWER)
        for key, kind in sorted(zip(keys, truth, strict=True), key=_precedence)
        # Anybody may bear these, and a town may lend its name to a club.
        if kind not in ("part", "person") and (kind != "place" or " " in key)
    }
    return name_kinds.fit_classifier(features, truth, np.array(weights, np.float32), known)


def _precedence(example: tuple[str, str]) -> tuple[bool, bool]:
    """Where corpora disagree the last stays: any kind over none, and a politician over a post."""
    return example[1] != "none", "politicians" in _path(example[1])


def _lasting(kind: str) -> str:
    """A politician's office changes, so only the news of the day can tell it."""
    return f"politicians{OR_NARROWER}" if "politicians" in _path(kind) else kind


def _path(kind: str) -> list[str]:
    return [step.key for step in kinds()[kind.removesuffix(OR_NARROWER)].path]


def _report(name: str, examples: KindExamples, classifier: KindClassifier) -> None:
    """Only on the names that are not among the classifier's examples."""
    totals = classifier.probabilities(examples.features, []) @ lineages()
    keys, right = list(kinds()), [list[bool]() for _ in range(3)]
    for row, key, kind in zip(totals, examples.keys, examples.truth, strict=True):
        path = [] if key in classifier.known else _path(kind)
        for found, parent, step in zip(right, ("", *path), path, strict=False):
            found.append(keys[max(choices()[parent], key=row.item)] == step)
    shares = (f"{sum(found) / max(len(found), 1):6.2f}" for found in right)
    print(f"  {name:30} {len(right[0]):5}", *shares)


def fit_links(
    texts: Mapping[str, Analysed], left_out: Mapping[str, KindClassifier], encode: Encode
) -> None:
    examples = {}
    for name, rows in _by_corpus("name-links").items():
        truth = {(row["short"], row["long"]): row["same"] == "1" for row in rows}
        parser, shorts = texts[name].finder.parser, {short for short, _ in truth}
        found = candidates(texts[name].evidence, parser)
        pairs = linking.pairs(
            found, [at for at, one in enumerate(found) if one.name in shorts], parser
        )
        pairs = [one for one in pairs if (found[one.short].name, found[one.long].name) in truth]
        same = [truth[found[one.short].name, found[one.long].name] for one in pairs]
        found, pairs = linking.only(found, pairs)
        classified = Classified(parser, encode, left_out[name])
        vectors = classified.embeddings(found), classified.probabilities(found)
        examples[name] = Examples(
            linking.link_features(pairs, found, *vectors, parser), np.array(same)
        )
    fit_and_save(examples, linking.FILE, hidden=8, penalty=12)
    linking.link_scorer.cache_clear()
    votes = Counter[str]()
    for row in labels("name-links"):
        votes[f"{row['short']}|{row['long']}"] += 1 if row["same"] == "1" else -1
    known = {pair: int(np.sign(vote)) for pair, vote in sorted(votes.items()) if vote}
    Path(str(linking.KNOWN_FILE)).write_bytes(orjson.dumps(known, option=orjson.OPT_APPEND_NEWLINE))
