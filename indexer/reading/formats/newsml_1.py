"""IPTC NewsML 1, which some agencies still send."""

from indexer.reading.entries import Rejected
from indexer.reading.files import File
from indexer.reading.formats import Items, wire
from indexer.reading.formats.xml_elements import Element, elements, find_all, place, value
from indexer.reading.items import Item, revision, split_byline

_IDENTIFIER = "Identification/NewsIdentifier"


def read(file: File) -> Items:
    for element in elements(file, "NewsItem"):
        yield _item(element, place(file, element))


def _item(news: Element, where: str) -> Item | Rejected:
    contents = {
        content: value(content, "MediaType@FormalName").lower() or "text"
        for content in find_all(news, ".//ContentItem")
    }
    texts = [content for content, kind in contents.items() if kind == "text"]
    if contents and not texts:
        return wire.not_text(where, next(iter(contents.values())))
    parts = [
        value(news, f"{_IDENTIFIER}/{name}") for name in ("ProviderId", "DateId", "NewsItemId")
    ]
    key = "urn:newsml:" + ":".join(parts) if all(parts) else None
    changed = value(news, "NewsManagement/ThisRevisionCreated")
    withdrawn, embargo = _status(news)
    return Item(
        where,
        title=value(news, ".//NewsLines/HeadLine", ".//hedline/hl1"),
        text=value(texts[0], ".//body/body.content", "DataContent") if texts else "",
        date=value(news, "NewsManagement/FirstCreated") or changed,
        id=key,
        source=value(news, ".//Provider/Party@FormalName") or parts[0],
        authors=split_byline(value(news, ".//NewsLines/ByLine")),
        key=key,
        revision=revision(changed, value(news, f"{_IDENTIFIER}/RevisionId")),
        permanent=True,
        withdrawn=withdrawn,
        embargo=embargo,
    )


def _status(news: Element) -> tuple[str | None, str | None]:
    """Why the item is withdrawn, and when its embargo ends."""
    status = value(news, "NewsManagement/Status@FormalName")
    release = None
    for change in find_all(news, "NewsManagement/StatusWillChange"):
        future, moment = value(change, "FutureStatus@FormalName"), value(change, "DateAndTime")
        # Nothing would take it down when the time came, so it is not published meanwhile.
        if wire.why_withdrawn(future):
            return f"the agency has marked it to be {future.lower()[:40]!r} at {moment[:40]}", None
        release = moment
    if status.lower() == "embargoed" or (release and status.lower() == "withheld"):
        return None, release or status
    return wire.why_withdrawn(status), None
