"""IPTC NewsML-G2: a news item, or a message that holds several."""

from indexer.reading.entries import Rejected
from indexer.reading.files import File
from indexer.reading.formats import Items, nitf, wire
from indexer.reading.formats.xml_elements import Element, elements, find, find_all, place, value
from indexer.reading.items import Item, revision, scoped, split_byline
from indexer.reading.markup import element_text
from indexer.reading.text import body_text


def read(file: File) -> Items:
    if "newsItem" not in file.head and "<nitf" in file.head:  # the content without its item
        yield from nitf.read(file)
        return
    for element in elements(file, "newsItem"):
        yield _item(element, place(file, element))


def _item(news: Element, where: str) -> Item | Rejected:
    kind = value(news, "itemMeta/itemClass@qcode", "itemMeta/itemClass@uri")
    kind = kind.replace("/", ":").rpartition(":")[2]
    if kind not in ("", "text", "composite"):
        return wire.not_text(where, kind)
    inner = find(news, "contentSet/inlineXML/nitf")
    story = Item(where) if inner is None else nitf.item(inner, where)
    provider = value(news, "itemMeta/provider@qcode", "itemMeta/provider@literal")
    changed = value(news, "itemMeta/versionCreated")
    embargo = find(news, "itemMeta/embargoed")
    credit = value(news, "contentMeta/creditline", "itemMeta/provider/name")
    creators = [element_text(name) for name in find_all(news, "contentMeta/creator/name")]
    return Item(
        where,
        title=_headline(news) or story.title or value(news, "itemMeta/title"),
        text=(_content(news) if inner is None else story.text)
        or value(news, "contentMeta/description"),
        date=value(news, "itemMeta/firstCreated", "contentMeta/contentCreated") or changed,
        id=news.get("guid"),
        source=credit
        or value(news, "rightsInfo/copyrightHolder/name")
        or provider.rpartition(":")[2],
        authors=split_byline(value(news, "contentMeta/by")) or creators or story.authors,
        fields={"subjects": subjects} if (subjects := _subjects(news)) else {},
        key=scoped(news.get("guid"), "newsml"),  # the standard makes a guid globally unique
        permanent=True,
        revision=revision(changed, news.get("version", "1")),
        withdrawn=wire.why_withdrawn(
            value(news, "itemMeta/pubStatus@qcode", "itemMeta/pubStatus@uri")
        ),
        # An embargo with no time lasts until further notice.
        embargo=story.embargo if embargo is None else element_text(embargo) or "none given",
    )


def _headline(news: Element) -> str:
    headlines = find_all(news, "contentMeta/headline")
    return element_text(min(headlines, key=lambda each: "role" in each.attrib, default=None))


def _content(news: Element) -> str:
    data = find(news, "contentSet/inlineData")
    if data is not None and data.get("encoding") is None and data.text:
        return body_text(data.text)
    for header in list(find_all(news, "contentSet/inlineXML/html/body/header")):
        header.clear(keep_tail=True)  # the slug, date and headline over again
    return value(news, "contentSet/inlineXML")


def _subjects(news: Element) -> list[str]:
    names = (value(subject, "name") for subject in find_all(news, "contentMeta/subject"))
    return list(dict.fromkeys(filter(None, names)))
