"""What a published corpus says about words and names. All of naming's requests are here."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from elasticsearch import ApiError, Elasticsearch, TransportError

from es_mappings import phrases, published
from es_mappings.errors import CorpusNotFoundError, FormatVersionError
from es_mappings.indices import Corpus
from es_mappings.published import Published
from lexicon.folding import unaccented
from naming.language.similes import similes_in
from naming.records import NewsUnavailable, Usage
from naming.scoring import recent_share
from naming.text import segments

Body = dict[str, Any]
Result = TypeVar("Result")

_SAMPLE = 20  # articles, whose terms stand for a subject
_FEWEST_USES = 3
_MOST_TERMS = 20
_NOT_ANSWERING = "the search engine is not answering."
_BY_MONTH = {
    "months": {
        "date_histogram": {"field": "date", "calendar_interval": "month", "min_doc_count": 1}
    }
}
_SEARCH_SYNTAX = re.compile('["“”„«»*]')  # what would end a quoted phrase, or widen it
_MOST_KEPT = 20_000
# Phrases recur from one request to the next. Any change to a corpus gives a new `Published`.
_usages: WeakKeyDictionary[Published, dict[str, Usage]] = WeakKeyDictionary()


def impatient(client: Elasticsearch) -> Elasticsearch:
    """Names that the news was not asked about are better than a long wait."""
    return client.options(request_timeout=5, max_retries=1)


class IndexedNews:
    def __init__(self, client: Elasticsearch, corpus: Corpus) -> None:
        """Hand it the same client each time, for that is how the live build is remembered."""
        self._client, self._corpus = client, corpus

    def terms(self, keywords: Sequence[str]) -> list[str]:
        """Reads the best few matches only, so the cost hardly grows with the corpus."""
        [answer] = self._using(
            lambda live: self._search([(live.search_index, _best(keywords, live))])
        )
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
        """Each count is the total of the site's search for the usage's `query`."""
        return self._using(partial(self._usage, names))

    def _usage(self, names: Sequence[str], live: Published) -> list[Usage]:
        known = _usages.setdefault(live, {})
        found = {name: usage for name in names if (usage := known.get(name))}
        if new := [name for name in dict.fromkeys(names) if name not in found]:
            # One search for each name, so that each phrase is matched once.
            queries = [*(_matching(name, live) for name in new), {"match_all": {}}]
            *answers, everything = self._search([(live.search_index, _count(q)) for q in queries])
            for name, answer in zip(new, answers, strict=True):
                query = " OR ".join(f'"{form}"' for form in _forms(name))
                share = _recent_share(answer, everything) if _total(answer) else 0.0
                found[name] = Usage(_total(answer), share, query)
            if len(known) > _MOST_KEPT:
                known.clear()
            known.update(found)
        return [found[name] for name in names]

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


def _forms(name: str) -> list[str]:
    """As written, and for a name of two words also spaced and closed up."""
    forms = [" ".join(_SEARCH_SYNTAX.sub(" ", name).split())]
    words = segments(name)
    if len(words) == 2 and name.replace(" ", "").isalpha():
        forms += [" ".join(words), "".join(words)]
    return list({unaccented(form).lower(): form for form in reversed(forms)}.values())


def _matching(name: str, live: Published) -> Body:
    query = _stemmed_phrase if live.outdated else phrases.phrase
    return {"bool": {"should": [query(form) for form in _forms(name)]}}


def _stemmed_phrase(text: str) -> Body:
    """What the site searches for in a build of format 1, which holds only stems."""
    fields = ["title", "text", "context"]
    return {"multi_match": {"query": text, "type": "phrase", "fields": fields}}


def _count(query: Body) -> Body:
    matches = {"constant_score": {"filter": query}}
    return {"query": matches, "size": 0, "track_total_hits": True, "aggs": _BY_MONTH}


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


def _best(keywords: Sequence[str], live: Published) -> Body:
    if not live.outdated:  # Only format 1 is stemmed.
        keywords = [f"{word}{phrases.EITHER}{word}s" for word in keywords]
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
