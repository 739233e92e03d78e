"""IPTC NITF, alone or as the content of a NewsML item."""

from indexer.reading.files import File
from indexer.reading.formats import Items, wire
from indexer.reading.formats.xml_elements import Element, elements, find, place, value
from indexer.reading.items import Item, is_embargoed, revision, scoped, split_byline
from indexer.reading.markup import element_text

_DOCDATA = "head/docdata"
_BODY_HEAD = "body/body.head"


def read(file: File) -> Items:
    for nitf in elements(file, "nitf"):
        story = item(nitf, place(file, nitf))
        yield story
        # An item can also take back, or stand in for, one that was sent under another id.
        earlier = value(
            nitf, f"{_DOCDATA}@management-doc-idref", f"{_DOCDATA}/correction@id-string"
        )
        status = value(nitf, f"{_DOCDATA}@management-idref-status")
        cause = wire.why_withdrawn(status) if status else "a later item has replaced it"
        if earlier and earlier != story.id and cause and (status or not is_embargoed(story)):
            key = _key(nitf, earlier)
            yield Item(
                story.where, key=key, permanent=True, withdrawn=cause, revision=story.revision
            )


def item(nitf: Element, where: str) -> Item:
    identifier = value(nitf, f"{_DOCDATA}/doc-id@id-string")
    issued = value(nitf, f"{_DOCDATA}/date.issue@norm")
    release = value(nitf, f"{_DOCDATA}/date.release@norm")
    status = value(nitf, f"{_DOCDATA}@management-status")
    embargoed = status.lower() == "embargoed"
    withdrawn = None if embargoed else wire.why_withdrawn(status)
    return Item(
        where,
        title=value(nitf, f"{_BODY_HEAD}/hedline/hl1", "head/title"),
        text=value(nitf, "body/body.content", f"{_BODY_HEAD}/abstract"),
        date=issued
        or value(nitf, "head/pubdata@date.publication", ".//story.date@norm")
        or release,
        url=value(nitf, "head/pubdata@ex-ref"),
        id=identifier,
        source=_agency(nitf),
        authors=split_byline(_byline(find(nitf, f"{_BODY_HEAD}/byline"))),
        key=_key(nitf, identifier),
        permanent=bool(withdrawn) or not identifier.isdecimal(),  # agencies reuse plain numbers
        revision=revision(issued),
        withdrawn=withdrawn,
        embargo=release or (status if embargoed else None),
    )


def _agency(nitf: Element) -> str:
    return value(
        nitf,
        f"{_BODY_HEAD}/distributor",
        f"{_DOCDATA}/doc.copyright@holder",
        f"{_DOCDATA}/doc-id@regsrc",
    )


def _key(nitf: Element, identifier: str) -> str | None:
    """An id is unique only to its agency. A notice of withdrawal may name the agency less fully."""
    agency = value(nitf, f"{_DOCDATA}/doc-id@regsrc")
    if not agency and identifier.isdecimal():
        agency = _agency(nitf)
        return scoped(identifier, agency and f"nitf:{agency}")
    return scoped(identifier, f"nitf:{agency}")


def _byline(byline: Element | None) -> str:
    if byline is None:
        return ""
    for job_title in byline.findall("{*}byttl"):
        job_title.clear(keep_tail=True)
    return element_text(byline)
