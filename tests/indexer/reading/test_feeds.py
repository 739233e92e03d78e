import json

import pytest

from indexer.reading import ReadError
from indexer.reading.entries import Accepted, Rejected, Withdrawn

RSS = """<?xml version="1.0" encoding="{encoding}"?>{doctype}
<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/"><channel>
<link>https://example.org/</link>{items}</channel></rss>"""
ITEM = """<item><title>Fish &amp; chips in Málaga</title><link>/fish</link>
<guid isPermaLink="false">story-7</guid><pubDate>Mon, 04 Mar 2019 22:30:00 +0100</pubDate>
<author>desk@example.org (Ana Muñoz)</author><description>Short.</description>
<content:encoded><![CDATA[<p>One.</p><p>Two&nbsp;too.</p>]]></content:encoded></item>"""
ATOM = """<feed xmlns="http://www.w3.org/2005/Atom"><id>urn:feed</id>
<author><name>Ana Muñoz</name></author>
<entry><id>tag:example.org,2019:7</id><title type="html">Fish &amp;amp; chips in Málaga</title>
<link href="https://example.org/fish"/><published>2019-03-04T22:30:00+01:00</published>
<updated>2019-03-09T00:00:00Z</updated><content type="xhtml">
<div xmlns="http://www.w3.org/1999/xhtml"><p>One.</p><p>Two too.</p></div>
</content></entry></feed>"""
JSON_FEED = {
    "version": "https://jsonfeed.org/version/1.1",
    "title": "The Harbour Post",
    "authors": [{"name": "Ana Muñoz"}],
    "items": [
        {
            "id": "story-7",
            "url": "https://example.org/fish",
            "title": "Fish & chips in Málaga",
            "content_html": "<p>One.</p><p>Two too.</p>",
            "date_published": "2019-03-04T22:30:00+01:00",
        }
    ],
}


def rss(items=ITEM, encoding="utf-8", doctype=""):
    return RSS.format(items=items, encoding=encoding, doctype=doctype).encode(encoding)


@pytest.mark.parametrize(
    ("content", "key"),
    [
        (rss(), "example.org#story-7"),
        (rss(encoding="iso-8859-1"), "example.org#story-7"),
        (rss(ITEM.replace("&amp;", "&")), "example.org#story-7"),
        (ATOM, "tag:example.org,2019:7"),
        (json.dumps(JSON_FEED), "example.org#story-7"),
    ],
    ids=["RSS", "Latin-1", "ill-formed", "Atom", "JSON Feed"],
)
def test_every_kind_of_feed(articles, content, key):
    [article] = articles("feed", content)
    assert (article.key, article.url) == (key, "https://example.org/fish")
    assert (article.title, article.text) == ("Fish & chips in Málaga", "One.\n\nTwo too.")
    assert (article.date, article.authors) == ("2019-03-04T22:30:00+01:00", ["Ana Muñoz"])


def test_a_feeds_own_date_is_not_its_items(articles):
    items = "<pubDate>Mon, 04 Mar 2019 22:30:00 GMT</pubDate><item><title>A</title></item>"
    assert articles("feed.xml", rss(items))[0].date is None


def test_items_that_share_a_guid_keep_their_own_keys(articles):
    found = articles("feed.xml", rss(ITEM + ITEM.replace("/fish", "/chips")))
    assert [each.key for each in found] == ["https://example.org/fish", "https://example.org/chips"]


def test_half_an_item_is_not_published(entries):
    whole, half = entries("feed.xml", rss(ITEM + ITEM)[:-60])
    assert isinstance(whole, Accepted) and half.cause == "the feed is cut short here"


@pytest.mark.parametrize(
    "root",
    [
        "<rss><channel><item><title>&a;</title></item></channel></rss>",
        "<nitf><head><title>&a;</title></head></nitf>",
        "<newsItem><contentMeta><headline>&a;</headline></contentMeta></newsItem>",
        '<rss xmlns:wp="http://wordpress.org/export/1.2/"><channel><item>&a;</item></channel></rss>',
    ],
)
def test_entities_are_refused(entries, save, root):
    for definition in ('"inner"', f'SYSTEM "file://{save("other.txt", "outer")}"'):
        with pytest.raises(ReadError, match="declares XML entities"):
            entries("a.xml", f"<!DOCTYPE x [<!ENTITY a {definition}>]>{root}")


def test_an_outside_dtd_is_not_loaded(articles, save):
    dtd = save("a.dtd", '<!ENTITY a "outer">')
    content = (
        f'<!DOCTYPE nitf SYSTEM "{dtd}"><nitf><head><title>Caf&eacute; &a;</title></head></nitf>'
    )
    assert articles("a.xml", content)[0].title == "Café &a;"


def post(number, status="publish", kind="post", password="", content="Words.", guid=None):
    return f"""<item><title>Post {number}</title><link>https://example.org/post-{number}</link>
    <dc:creator>ana</dc:creator><guid>https://example.org/?p={guid or number}</guid>
    <content:encoded><![CDATA[{content}]]></content:encoded><excerpt:encoded>Less.</excerpt:encoded>
    <wp:post_id>{number}</wp:post_id><wp:post_date_gmt>2019-03-04 22:30:00</wp:post_date_gmt>
    <wp:status>{status}</wp:status><wp:post_type>{kind}</wp:post_type>
    <wp:post_password>{password}</wp:post_password><category domain="post_tag">Fish</category>
    <wp:comment><wp:comment_content>A reader's words</wp:comment_content></wp:comment></item>"""


def export(*posts):
    return f"""<rss xmlns:wp="http://wordpress.org/export/1.2/" xmlns:dc="http://purl.org/dc/elements/1.1/"
    xmlns:excerpt="http://wordpress.org/export/1.2/excerpt/"
    xmlns:content="http://purl.org/rss/1.0/modules/content/"><channel><wp:author>
    <wp:author_login>ana</wp:author_login><wp:author_display_name>Ana Muñoz</wp:author_display_name>
    </wp:author>{"".join(posts)}</channel></rss>"""


def test_a_wordpress_post(articles):
    content = '<!-- wp:x -->[drop]O[/drop]ne [sic]\x0b.\n\n[gallery ids="1"]Two.'.replace(
        "\x0b", "\x08"
    )
    [article] = articles("site.xml", export(post(7, content=content)))
    assert (article.key, article.title) == ("https://example.org/?p=7", "Post 7")
    assert (article.text, article.date) == ("One [sic].\n\nTwo.", "2019-03-04T22:30:00+00:00")
    assert (article.authors, article.fields) == (["Ana Muñoz"], {"tags": ["Fish"]})


def test_only_public_posts_are_published(entries):
    hidden = [post(1, status) for status in ("draft", "private", "future", "pending", "trash")]
    found = entries("site.xml", export(*hidden, post(2, password="x"), post(3, kind="attachment")))
    assert [type(entry) for entry in found] == [Withdrawn] * 6 + [Rejected]
    assert {entry.revision for entry in found[:6]} == {None}


def test_a_copied_post_has_a_key_of_its_own(articles):
    assert len({each.key for each in articles("site.xml", export(post(1), post(2, guid=1)))}) == 2
