"""The kinds of names, and the links from short forms."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np
import orjson
from scipy.sparse import vstack
from scipy.special import softmax

from indexer.annotators.mentions.parsing import Parser, Usage
from indexer.extractors.names import linking
from indexer.extractors.names.classifier import (
    KindClassifier,
    company_kinds,
    is_vague,
    kind_classifier,
)
from indexer.extractors.names.evidence import Evidence
from indexer.extractors.names.features import NameFeatures, name_features
from indexer.extractors.names.variants import Candidate, candidates
from indexer.hierarchies.kinds import columns, kinds, lineages
from lexicon.english import english
from lexicon.folding import term_key
from lexicon.places.gazetteer import gazetteer
from training import name_kinds
from training.analysed import HEADLINES, Analysed, analysed
from training.corpora import Corpora, labels
from training.scorers import Examples, fit_and_save

# Left out together, so that each test has several kinds of news.
FOLDS = (
    ("guardian-2025-07", "duc2001", "roundups-2021"),
    ("allsides-1", "allsides-2", "reuters21578", "wikinews-2019-2020"),
    ("bbc-news", "demo", "lgl"),
)
_LISTED = 0.15  # the weight of a name that is listed with no corpus
_ANY_POLITICIAN = "politicians+"


class KindExamples(NamedTuple):
    features: NameFeatures
    keys: list[str]
    truth: list[str]


def fit(corpora: Corpora) -> None:
    named = {row["corpus"] for row in labels("name-kinds")} - {""}
    texts = {name: analysed(corpora, name, for_names=True) for name in sorted(named)}
    words = Parser(Usage(), english(corpora.lexicon), gazetteer(corpora.lexicon))
    fit_links(texts, fit_kinds(texts, words))


def _by_corpus(name: str) -> dict[str, list[dict[str, str]]]:
    rows = defaultdict(list)
    for row in labels(name):
        rows[row["corpus"]].append(row)
    return rows


def known_kinds(left_out: Collection[str] = ()) -> dict[str, str]:
    """Where examples disagree, the list wins, and else any kind over none."""
    rows = sorted(labels("name-kinds"), key=lambda row: (not row["corpus"], row["kind"] != "none"))
    politicians = lineages()[:, columns()["politicians"]]
    return {
        key: "politicians" if politicians[columns()[kind]] else kind
        for corpus, name, kind in map(dict.values, rows)
        if corpus.removesuffix(HEADLINES) not in left_out and kind != "part"
        # Anybody may bear a surname, and a town may lend its name to a club.
        if " " in (key := term_key(name)) or kind not in ("person", "place")
    }


def kind_examples(texts: Mapping[str, Analysed], words: Parser) -> dict[str, KindExamples]:
    """A name is labelled in one corpus, and is an example in the others if it is distinctive."""
    rows, known = _by_corpus("name-kinds"), known_kinds()
    truth = {key: _ANY_POLITICIAN if kind == "politicians" else kind for key, kind in known.items()}

    def labelled(found: list[Candidate], truth: Mapping[str, str], parser: Parser) -> KindExamples:
        found = [one for one in found if one.keys[0] in truth]
        keys = [one.keys[0] for one in found]
        features = name_features(found, company_kinds(found, known), parser)
        return KindExamples(features, keys, [truth[key] for key in keys])

    listed = [Candidate([term_key(row["name"])], row["name"], Evidence()) for row in rows[""]]
    examples = {"": labelled(listed, truth, words)}
    elsewhere = {key: kind for key, kind in truth.items() if not is_vague(key, words)}
    for name, text in texts.items():
        own = (*rows[name.removesuffix(HEADLINES)], *rows[name])
        here = elsewhere | {term_key(row["name"]): row["kind"] for row in own}
        parser = text.finder.parser
        examples[name] = labelled(candidates(text.evidence, parser), here, parser)
    return examples


def fit_kinds(texts: Mapping[str, Analysed], words: Parser) -> dict[str, KindClassifier]:
    """Saves the classifier, and gives for each corpus one that has not seen it."""
    print("kinds.npz: corpus left out, unseen names, right type, kind and narrower kind")
    examples, left_out = kind_examples(texts, words), {}
    for fold in FOLDS:
        tested = [name for name in examples if name.removesuffix(HEADLINES) in fold]
        others = {name: one for name, one in examples.items() if name not in tested}
        classifier = fitted(others, known_kinds(fold))
        seen = {key for one in others.values() for key in one.keys}
        for name in tested:
            left_out[name] = classifier
            _report(name, examples[name], classifier, seen)
    name_kinds.save(fitted(examples, known_kinds()))
    kind_classifier.cache_clear()
    return left_out


def fitted(examples: Mapping[str, KindExamples], known: dict[str, str]) -> KindClassifier:
    hashed, *dense = zip(*(one.features for one in examples.values()), strict=True)
    features = NameFeatures(vstack(hashed, "csr"), *map(np.vstack, dense))
    allowed = dict(zip(kinds(), np.eye(len(kinds()), dtype=np.float32), strict=True))
    allowed[_ANY_POLITICIAN] = lineages()[:, columns()["politicians"]]
    truth = np.array([allowed[kind] for one in examples.values() for kind in one.truth])
    weights = [1 if name else _LISTED for name, one in examples.items() for _ in one.truth]
    return name_kinds.fit_classifier(features, truth, np.array(weights, np.float32), known)


def _report(name: str, examples: KindExamples, classifier: KindClassifier, seen: set[str]) -> None:
    """At each depth, how often the likeliest kind below the right parent is right."""
    totals = softmax(classifier.scores(examples.features), axis=1) @ lineages()
    right: list[list[bool]] = [[], [], []]
    for row, key, kind in zip(totals, examples.keys, examples.truth, strict=True):
        path = () if key in seen else kinds()[kind.removesuffix("+")].path
        for depth, step in enumerate(path[:3]):
            rivals = (key for key, one in kinds().items() if one.path[:-1] == path[:depth])
            right[depth].append(max(rivals, key=lambda key: row[columns()[key]]) == step.key)
    shares = (f"{sum(found) / max(len(found), 1):6.2f}" for found in right)
    print(f"  {name:30} {len(right[0]):5}", *shares)


def fit_links(texts: Mapping[str, Analysed], left_out: Mapping[str, KindClassifier]) -> None:
    examples, votes = {}, Counter[str]()
    for name, rows in _by_corpus("name-links").items():
        truth = {f"{row['short']}|{row['long']}": row["same"] == "1" for row in rows}
        parser, forms = texts[name].finder.parser, {row["short"] for row in rows}
        found = candidates(texts[name].evidence, parser)
        shorts = [
            at for at, one in enumerate(found) if one.evidence.prominent > 1 or one.name in forms
        ]
        pairs = linking.pairs(found, shorts, parser)
        found, pairs = linking.only(found, [one for one in pairs if one.names(found) in truth])
        probabilities = left_out[name].probabilities(found, parser)
        features = linking.link_features(pairs, found, probabilities, parser)
        same = [truth[one.names(found)] for one in pairs]
        examples[name] = Examples(features, np.array(same))
        # A surname's bearer varies with the corpus.
        for at in np.flatnonzero(~linking.is_personal(features)):
            votes[pairs[at].names(found)] += 1 if same[at] else -1
    fit_and_save(examples, linking.FILE, hidden=12, penalty=12)
    known = {pair: int(np.sign(vote)) for pair, vote in sorted(votes.items()) if vote}
    Path(str(linking.KNOWN_FILE)).write_bytes(orjson.dumps(known, option=orjson.OPT_APPEND_NEWLINE))
