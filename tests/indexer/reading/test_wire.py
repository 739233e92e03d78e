import json

import pytest

from indexer.reading import read
from indexer.reading.entries import Accepted, Withdrawn

BODY = "<p>The <org>union</org> agreed.</p><p>Boats sail today.</p>"
FIRST = "2019-03-04T10:00:00+01:00"


def nitf(version=1, status="usable", embargo=None, title="Strike ends", story="hp.7", more=""):
    release = f'<date.release norm="{embargo}"/>' if embargo else ""
    return f"""<nitf><head><docdata management-status="{status}" {more}>
    <doc-id id-string="{story}"/>
    <date.issue norm="20190304T{9 + version}0000+0100"/>{release}</docdata></head><body><body.head>
    <hedline><hl1>{title}</hl1></hedline>
    <byline>By Ana Muñoz<byttl>Staff</byttl></byline></body.head>
    <body.content><media><media-caption>A boat</media-caption></media>
    {BODY}</body.content></body></nitf>"""


def newsml_g2(version=1, status="usable", embargo=None, title="Strike ends"):
    until = f"<embargoed>{embargo}</embargoed>" if embargo else ""
    return f"""<newsMessage xmlns="http://iptc.org/std/nar/2006-10-01/"><itemSet>
    <newsItem guid="urn:hp:7" version="{version}"><itemMeta><itemClass qcode="ninat:text"/>
    <versionCreated>2019-03-05T10:00:00Z</versionCreated><firstCreated>{FIRST}</firstCreated>{until}
    <pubStatus qcode="stat:{status}"/><edNote>Not for readers</edNote></itemMeta><contentMeta>
    <headline role="x:sub">Second line</headline><headline>{title}</headline><by>Ana Muñoz</by>
    </contentMeta><contentSet><inlineXML><html xmlns="http://www.w3.org/1999/xhtml"><head><title>T</title>
    </head><body><header>Slug</header>{BODY}</body></html></inlineXML></contentSet>
    </newsItem></itemSet></newsMessage>"""


def newsml_1(version=1, status="usable", embargo=None, title="Strike ends"):
    change = f"<StatusWillChange><DateAndTime>{embargo}</DateAndTime></StatusWillChange>"
    return f"""<NewsML><NewsItem><Identification><NewsIdentifier><ProviderId>hp</ProviderId>
    <DateId>20190304</DateId><NewsItemId>7</NewsItemId><RevisionId>{version}</RevisionId>
    </NewsIdentifier></Identification><NewsManagement><FirstCreated>{FIRST}</FirstCreated>
    <Status FormalName="{"Embargoed" if embargo else status.title()}"/>{change if embargo else ""}
    </NewsManagement><NewsComponent><NewsLines><HeadLine>{title}</HeadLine>
    <ByLine>Ana Muñoz</ByLine>
    </NewsLines><ContentItem><DataContent>{BODY}</DataContent></ContentItem></NewsComponent>
    </NewsItem></NewsML>"""


def ninjs_1(version=1, status="usable", embargo=None, title="Strike ends"):
    item = {"uri": "urn:hp:7", "version": str(version), "firstcreated": FIRST, "pubstatus": status}
    item |= {"headline": title, "byline": "Ana Muñoz", "body_html": BODY}
    return json.dumps(item | ({"embargoed": embargo} if embargo else {}))


def ninjs_3(version=1, status="usable", embargo=None, title="Strike ends"):
    item = {
        "uri": "urn:hp:7",
        "version": str(version),
        "versionCreated": FIRST,
        "pubStatus": status,
    }
    item["headlines"] = [{"role": "sub", "value": "Second line"}, {"role": "main", "value": title}]
    item |= {"by": "Ana Muñoz", "bodies": [{"contentType": "text/html", "value": BODY}]}
    return json.dumps(item | ({"embargoedUntil": embargo} if embargo else {}))


@pytest.fixture(params=[nitf, newsml_g2, newsml_1, ninjs_1, ninjs_3])
def wire(request):
    return request.param


def test_an_item(articles, wire):
    [article] = articles("item", wire())
    assert (article.title, article.date, article.authors) == ("Strike ends", FIRST, ["Ana Muñoz"])
    assert article.text == "The union agreed.\n\nBoats sail today."


@pytest.mark.parametrize("status", ["canceled", "withheld"])
def test_a_withdrawal_outranks_the_item(entries, wire, status):
    [item], [notice] = entries("a", wire()), entries("b", wire(2, status, title=""))
    assert isinstance(notice, Withdrawn) and status in notice.cause
    assert notice.key == item.article.key and notice.revision > item.revision


def test_an_embargo_holds_until_its_time(entries, wire):
    [held] = entries("a", wire(embargo="2999-01-01T12:00:00+01:00"))
    assert held.embargoed and held.due.year == 2999 and "until 2999-01-01 11:00 UTC" in held.cause
    assert isinstance(entries("a", wire(embargo="until further notice"))[0], Withdrawn)
    assert isinstance(entries("a", wire(embargo=FIRST))[0], Accepted)


@pytest.mark.parametrize(
    ("status", "future", "moment", "kind"),
    [
        ("Usable", "Canceled", "29990101T000000Z", Withdrawn),
        ("Embargoed", "Canceled", FIRST, Withdrawn),
        ("Embargoed", "Usable", FIRST, Accepted),
        ("Withheld", "Usable", "29990101T000000Z", Withdrawn),
    ],
)
def test_newsml_1_says_what_an_item_will_become(entries, status, future, moment, kind):
    item = newsml_1(embargo=moment).replace("Embargoed", status)
    item = item.replace("<DateAndTime>", f'<FutureStatus FormalName="{future}"/><DateAndTime>')
    assert isinstance(entries("a", item)[0], kind)


def test_a_notice_with_no_version_or_time_still_wins(entries):
    [item] = entries("a", ninjs_1(5))
    [notice] = entries("b", '{"uri": "urn:hp:7", "pubstatus": "canceled"}')
    assert notice.revision > item.revision


def test_nitf_can_replace_an_item_that_has_another_id(entries):
    [old] = entries("a", nitf())
    new, notice = entries("b", nitf(2, story="hp.8", more='management-doc-idref="hp.7"'))
    assert new.article.id == "hp.8"
    assert notice.key == old.article.key and notice.revision > old.revision


def test_a_picture_is_not_an_article(entries):
    [entry] = entries("a", newsml_g2().replace("ninat:text", "ninat:picture"))
    assert entry.cause == "it is not an article (its type is 'picture')"


def test_a_correction_wins_whichever_file_comes_first(save, tmp_path):
    save("wire/a.xml", newsml_g2(10, title="Strike goes on"))
    save("wire/b.xml", newsml_g2(9))
    correction, original = read([str(tmp_path / "wire")])
    assert correction.article.key == original.article.key
    assert correction.revision > original.revision
