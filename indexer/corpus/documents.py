"""An article as the search index holds it."""

import base64
from collections.abc import Iterator, Sequence
from typing import Any

from es_mappings.indices import article_id
from es_mappings.records import Article
from indexer.corpus.curation import Curated
from indexer.results import Filing

LEAD_LENGTH = 400  # characters of the text that rank with the headline


def search_document(
    article: Article, filing: Filing, curated: Curated, columns: Sequence[str]
) -> dict[str, Any]:
    cells = [f"{name}={value}" for name in columns for value in values(article, name)]
    story = filing.story or article_id(article.key)
    return {
        "key": article.key,
        "id": article.id,
        "title": article.title,
        "text": article.text,
        "lead": f"{article.title}\n{article.text[:LEAD_LENGTH]}",
        "date": article.date,
        "day": article.date[:10] if article.date else None,
        "url": article.url,
        "source": article.source,
        "authors": article.authors,
        "columns": cells,
        "facets": curated.facets(reason.node for reason in filing.reasons),
        # As discovered, so that an edit can be undone.
        "reasons": [tuple(reason) for reason in filing.reasons],
        "terms": filing.terms,
        "context": filing.context,
        "embedding": base64.b64encode(filing.embedding).decode() or None,
        "size": sum(len(part.encode()) for part in (article.title, article.text, *cells)),
        "story": story,
        "event": filing.event or story,
        "signature": base64.b64encode(filing.signature).decode() or None,
    }


def values(article: Article, column: str) -> Iterator[str]:
    """What an article has in one of its other columns, whose name may be in any letter case."""
    for name, cell in article.fields.items():
        if name.casefold() == column.casefold():
            for value in cell if isinstance(cell, list) else [cell]:
                if isinstance(value, str | int | float) and (text := " ".join(str(value).split())):
                    yield text
