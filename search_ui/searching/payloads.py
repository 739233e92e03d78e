"""The JSON that the API, the exports and the command line give."""

from collections.abc import Iterable, Mapping

from search_ui.searching import corrections, results, schemas, snippets
from search_ui.searching.article import Article
from search_ui.searching.counts import Listing
from search_ui.searching.hits import Hit
from search_ui.searching.live import LiveCorpus
from search_ui.searching.ranking import Encode
from search_ui.searching.state import Search
from search_ui.searching.timeline import Period


def search(
    corpus: LiveCorpus, wanted: Search, listing: Listing | None = None, *, encode: Encode | None
) -> schemas.Results:
    listings = dict.fromkeys(corpus.headings.fields, listing or Listing())
    found = results.find(corpus, wanted, listings, folded=False, encode=encode)
    counts = found.counts
    correction = corrections.correction(corpus, wanted, counts.complete)
    query = corpus.interpret(wanted)
    return {
        "total": counts.total,
        "with_every_word": counts.complete,
        "read_as": query.reading,
        "strict": query.strict,
        "notices": corpus.headings.notices((*wanted.selected, *wanted.excluded)),
        "page": wanted.page,
        "next_page": wanted.page + 1 if found.has_next else None,
        "did_you_mean": correction and correction.label,
        "hits": [
            {**summary(hit), "snippet": str(snippets.as_html(hit.marked_snippet))}
            for hit in found.hits
        ],
        "facets": nested(corpus, counts.nodes),
        "fields": [
            {
                "id": field.id,
                "label": field.label,
                "values": [
                    {"id": field.heading_id(value), "label": value, "count": count}
                    for value, count in counts.fields[field.id].counts.items()
                ],
                "more": counts.fields[field.id].more,
            }
            for field in corpus.headings.fields.values()
        ],
        "timeline": periods(counts.periods),
        "undated": counts.undated,
    }


def nested(corpus: LiveCorpus, counts: Mapping[str, int]) -> list[schemas.Node]:
    """Every node that has results. Facets keep the tree's order; the rest that of `counts`."""
    nodes = corpus.headings.tree.nodes
    made: dict[str, schemas.Node] = {
        node_id: {"id": node_id, "label": nodes[node_id].label, "count": count, "children": []}
        for node_id, count in counts.items()
        if node_id in nodes
    }
    for node_id, entry in made.items():
        if (parent := nodes[node_id].parent) in made:
            made[parent]["children"].append(entry)
    return [made[facet.id] for facet in corpus.headings.tree.children(None) if facet.id in made]


def periods(timeline: Iterable[Period]) -> list[schemas.Period]:
    return [
        {
            "from": p.start.isoformat(),
            "to": p.end.isoformat(),
            "label": p.label,
            "count": p.articles,
        }
        for p in timeline
    ]


def summary(hit: Hit) -> schemas.Summary:
    return {
        "id": hit.id,
        "article": hit.article_id,
        "title": hit.title,
        "date": hit.date,
        "url": hit.url,
        "source": hit.source,
        "authors": hit.authors,
        "story": hit.story,
        "event": hit.event,
    }


def whole(article: Article) -> schemas.Article:
    columns: dict[str, list[str]] = {}
    for heading in article.columns:
        columns.setdefault(heading.facet.partition(":")[2], []).append(heading.label)
    return {
        **summary(article.hit),
        "text": article.text,
        "columns": columns,
        "facets": [[node.label for node in filing.path] for filing in article.filings],
        "facet_ids": article.facets,
        "terms": article.terms,
    }
