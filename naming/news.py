"""What a published corpus says about words and names. All of naming's requests are here."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from elasticsearch import ApiError, Elasticsearch, TransportError

from es_mappings import published
from es_mappings.errors import CorpusNotFoundError, FormatVersionError
from es_mappings.indices import Corpus
from es_mappings.published import Published
from naming.language.similes import similes_in
from naming.records import Background, NewsUnavailable, Usage
from naming.scoring import recent_share
from naming.text import unaccented, words_in

Body = dict[str, Any]
Result = TypeVar("Result")

_READ = 8  # articles read for each name, to tell the name from other words with its stem
_NOT_ANSWERING = "the search engine is not answering."
_BY_MONTH = {
    "months": {
        "date_histogram": {"field": "date", "calendar_interval": "month", "min_doc_count": 1}
    }
}
_totals: WeakKeyDictionary[Published, Body] = WeakKeyDictionary()


def impatient(client: Elasticsearch) -> Elasticsearch:
    """Names that the news was not asked about are better than a long wait."""
    return client.options(request_timeout=5, max_retries=1)


class IndexedNews:
    def __init__(self, client: Elasticsearch, corpus: Corpus) -> None:
        """Hand it the same client each time, for that is how the live build is remembered."""
        self._client, self._corpus = client, corpus

    def background(self, subjects: Sequence[str], qualities: Sequence[str]) -> Background:
        """The terms that mark out articles on these subjects, and similes, in one request."""
        if not subjects and not qualities:
            return Background()
        searches = [_similes(quality) for quality in qualities] + [_related(subjects)]
        *similes, related = self._using(lambda live: self._search(live.search_index, searches))
        buckets = related["aggregations"]["best"]["terms"]["buckets"]
        return Background(
            list(dict.fromkeys(word for bucket in buckets for word in words_in(bucket["key"]))),
            {q: _vehicles(q, found) for q, found in zip(qualities, similes, strict=True)},
        )

    def usage(self, names: Sequence[Sequence[str]]) -> list[Usage]:
        """One request, and a second if any name is a single word in wide use."""
        return self._using(partial(self._usage, names))

    def _usage(self, names: Sequence[Sequence[str]], live: Published) -> list[Usage]:
        searches = [_uses(words) for words in names]
        if live not in _totals:
            searches.append({"size": 0, "track_total_hits": True, "aggs": _BY_MONTH})
        answers = self._search(live.search_index, searches)
        if len(answers) > len(names):
            _totals[live] = answers.pop()
        # Undated articles count as if from the middle of the corpus.
        months = [bucket["key"] for bucket in _totals[live]["aggregations"]["months"]["buckets"]]
        periods = {month: period for period, month in enumerate(months)}
        totals = _by_period(_totals[live], periods)

        # The terms index has each article's words as written, but only those of the last build.
        common = [
            w[0] for w, a in zip(names, answers, strict=True) if len(w) == 1 and _total(a) > _READ
        ]
        counts = [
            {"size": 0, "track_total_hits": True, "query": {"term": {"original": w}}}
            for w in common
        ]
        written = dict(
            zip(common, map(_total, self._search(live.terms_index, counts)), strict=True)
        )

        usages = []
        for words, answer in zip(names, answers, strict=True):
            articles = _as_written(words, answer)
            if (exact := written.get(" ".join(words))) is not None:
                articles = min(max(exact, articles if live.added else 0), _total(answer))
            share = recent_share(_by_period(answer, periods), totals)
            query = " OR ".join(f'"{form}"' for form in _forms(words))
            usages.append(Usage(articles, share * articles / max(_total(answer), 1), query))
        return usages

    def _using(self, work: Callable[[Published], Result]) -> Result:
        try:
            return published.using(self._client, self._corpus, work)
        except CorpusNotFoundError:
            raise NewsUnavailable(f"there is no corpus named {self._corpus.name!r}.") from None
        except FormatVersionError as error:
            raise NewsUnavailable(str(error)) from error
        except TransportError as error:
            raise NewsUnavailable(_NOT_ANSWERING) from error
        except ApiError as error:
            raise NewsUnavailable(f"the search engine refused ({error.status_code}).") from error

    def _search(self, index: str, searches: Sequence[Body]) -> list[Body]:
        if not searches:
            return []
        lines = [line for search in searches for line in ({}, search)]
        response = self._client.msearch(index=index, searches=lines)
        answers: list[Body] = response["responses"]
        for answer in answers:
            if "error" in answer:
                response.meta.status = answer.get("status", 500)
                raise ApiError("A search failed", response.meta, answer)
        return answers


def _forms(words: Sequence[str]) -> list[str]:
    """A name is in use whether the news closes it up or not."""
    return list(dict.fromkeys([" ".join(words), "".join(words)]))


def _uses(words: Sequence[str]) -> Body:
    phrases = [{"match_phrase": {field: f}} for f in _forms(words) for field in ("title", "text")]
    return {
        "query": {"constant_score": {"filter": {"bool": {"should": phrases}}}},
        "size": _READ,
        "_source": ["title", "text"],
        "track_total_hits": True,
        "aggs": _BY_MONTH,
    }


def _as_written(words: Sequence[str], answer: Body) -> int:
    """How many matches hold the name itself: exact if all were read, else an estimate."""
    hits = answer["hits"]["hits"]
    if not hits:
        return 0
    # A literal start lets the search skip ahead, so the left edge is checked afterwards.
    pattern = re.compile(
        words[0] + rf"(?<!\w{words[0]})" + r"[\s-]*".join(["", *words[1:]]) + r"\b"
    )
    texts = (f"{hit['_source']['title']} | {hit['_source']['text']}".lower() for hit in hits)
    exact = sum(bool(pattern.search(text) or pattern.search(unaccented(text))) for text in texts)
    return round(_total(answer) * exact / len(hits))


def _by_period(answer: Body, periods: dict[int, int]) -> Counter[int]:
    counts: Counter[int] = Counter()
    for bucket in answer["aggregations"]["months"]["buckets"]:
        counts[periods.get(bucket["key"], len(periods) - 1)] += bucket["doc_count"]
    counts[len(periods) // 2] += _total(answer) - counts.total()
    return counts


def _total(answer: Body) -> int:
    return int(answer["hits"]["total"]["value"])


def _related(subjects: Sequence[str]) -> Body:
    terms = {"significant_terms": {"field": "terms", "size": 25, "min_doc_count": 3}}
    return {
        "size": 0,
        "query": {
            "match": {"text": {"query": " ".join(subjects), "minimum_should_match": "2<50%"}}
        },
        "aggs": {"best": {"sampler": {"shard_size": 40}, "aggs": {"terms": terms}}},
    }


def _similes(quality: str) -> Body:
    return {
        "query": {"match_phrase": {"text": f"as {quality} as"}},
        "size": 20,
        "_source": ["text"],
    }


def _vehicles(quality: str, answer: Body) -> list[str]:
    found = Counter(
        vehicle
        for hit in answer["hits"]["hits"]
        for ground, vehicle in similes_in(hit["_source"]["text"])
        if ground == quality
    )
    return [vehicle for vehicle, _ in found.most_common(5)]
