"""What a published corpus says about words and names. All of naming's requests are here."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

from elasticsearch import ApiError, Elasticsearch, TransportError

from es_mappings import published
from es_mappings.errors import CorpusNotFoundError, FormatVersionError
from es_mappings.indices import Corpus
from es_mappings.published import Published
from lexicon.folding import unaccented
from naming.language.similes import similes_in
from naming.records import NewsUnavailable, Usage
from naming.scoring import recent_share
from naming.text import segments

Body = dict[str, Any]
Words = tuple[str, ...]
Result = TypeVar("Result")

_READ = 6  # articles read for each name, to tell the name from other words with its stem
_SAMPLE = 20  # articles, whose terms stand for a subject
_FEWEST_USES = 3
_MOST_TERMS = 20
_NOT_ANSWERING = "the search engine is not answering."
_BY_MONTH = {
    "months": {
        "date_histogram": {"field": "date", "calendar_interval": "month", "min_doc_count": 1}
    }
}


def impatient(client: Elasticsearch) -> Elasticsearch:
    """Names that the news was not asked about are better than a long wait."""
    return client.options(request_timeout=5, max_retries=1)


class IndexedNews:
    def __init__(self, client: Elasticsearch, corpus: Corpus) -> None:
        """Hand it the same client each time, for that is how the live build is remembered."""
        self._client, self._corpus = client, corpus

    def terms(self, keywords: Sequence[str]) -> list[str]:
        """Reads the best few matches only, so the cost hardly grows with the corpus."""
        [answer] = self._using(lambda live: self._search([(live.search_index, _best(keywords))]))
        hits = answer["hits"]["hits"]
        counts = Counter(term for hit in hits for term in hit.get("fields", {}).get("terms", ()))
        return [term for term, count in counts.most_common(_MOST_TERMS) if count >= _FEWEST_USES]

    def vehicles(self, qualities: Sequence[str]) -> dict[str, list[str]]:
        if not qualities:
            return {}
        answers = self._using(
            lambda live: self._search([(live.search_index, _similes(q)) for q in qualities])
        )
        return {q: _vehicles(q, found) for q, found in zip(qualities, answers, strict=True)}

    def usage(self, names: Sequence[str]) -> list[Usage]:
        """One request, with a search for each name, so that each phrase is matched once."""
        return self._using(partial(self._usage, [segments(name) for name in names]))

    def _usage(self, names: list[Words], live: Published) -> list[Usage]:
        # The terms index has each article's words as written, where the search index has stems.
        single = [words for words in names if len(words) == 1]
        searches = [(live.search_index, _uses(words)) for words in names]
        searches += [(live.terms_index, _count({"term": {"original": w[0]}})) for w in single]
        searches += [(live.search_index, _count({"match_all": {}}) | {"aggs": _BY_MONTH})]
        *answers, everything = self._search(searches)
        written = dict(zip(single, map(_total, answers[len(names) :]), strict=True))

        found = {}
        for words, answer in zip(names, answers, strict=False):
            if not _total(answer):
                continue
            articles = _as_written(words, answer)
            if words in written and _total(answer) > _READ:
                # Articles added since the last build may not be in the terms index.
                exact = written[words] and not live.added
                articles = min(max(written[words], 0 if exact else articles), _total(answer))
            share = _recent_share(answer, everything) * articles / max(_total(answer), 1)
            found[words] = Usage(articles, share, " OR ".join(f'"{f}"' for f in _forms(words)))
        return [found.get(words, Usage(0, 0.0, "")) for words in names]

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

    def _search(self, searches: Sequence[tuple[str, Body]]) -> list[Body]:
        lines = [line for index, body in searches for line in ({"index": index}, body)]
        response = self._client.msearch(searches=lines)
        answers: list[Body] = response["responses"]
        for answer in answers:
            if "error" in answer:
                response.meta.status = answer.get("status", 500)
                raise ApiError("A search failed", response.meta, answer)
        return answers


def _forms(words: Words) -> list[str]:
    """A name is in use whether the news closes it up or not."""
    return list(dict.fromkeys([" ".join(words), "".join(words)]))


def _matching(words: Words) -> Body:
    phrases = [{"match_phrase": {field: f}} for f in _forms(words) for field in ("title", "text")]
    return {"bool": {"should": phrases}}


def _count(query: Body) -> Body:
    return {"query": {"constant_score": {"filter": query}}, "size": 0, "track_total_hits": True}


def _uses(words: Words) -> Body:
    return _count(_matching(words)) | {
        "size": _READ,
        "_source": ["title", "text"],
        "aggs": _BY_MONTH,
    }


def _as_written(words: Words, answer: Body) -> int:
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


def _recent_share(matches: Body, everything: Body) -> float:
    """Months with no article at all are skipped, and undated articles count as from the middle."""
    periods = {month: period for period, month in enumerate(_months(everything))}

    def by_period(answer: Body) -> Counter[int]:
        counts = Counter({periods.get(month, 0): n for month, n in _months(answer).items()})
        counts[len(periods) // 2] += _total(answer) - counts.total()
        return counts

    return recent_share(by_period(matches), by_period(everything))


def _months(answer: Body) -> dict[int, int]:
    return {b["key"]: b["doc_count"] for b in answer["aggregations"]["months"]["buckets"]}


def _total(answer: Body) -> int:
    return int(answer["hits"]["total"]["value"])


def _best(keywords: Sequence[str]) -> Body:
    wanted = {"query": " ".join(keywords), "minimum_should_match": "2<75%"}
    return {
        "query": {"match": {"text": wanted}},
        "size": _SAMPLE,
        "track_total_hits": False,
        "stored_fields": "_none_",
        "docvalue_fields": ["terms"],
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
