import pytest

from indexer.reading import ReadError
from indexer.reading.dates import parse


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        *[
            (day, "2019-03-04")
            for day in (
                "2019-03-04", "2019/3/4", "2019.03.04", "20190304", "43528", "4 March 2019",
                "March 4th, 2019", "Monday, Mar. 4, 2019", "04-Mar-19", "4. März 2019",
                "4 de marzo de 2019", "4 March 2019 10:30 XYZT",
            )
        ],
        *[
            (time, "2019-03-04T22:30:00+00:00")
            for time in (
                "2019-03-04T22:30:00.123Z", "2019-03-04 22:30", "  2019/3/4 10:30 PM", "1551738600",
                "1551738600000", "20190304T223000Z", "20190304223000", "43528.9375",
                "Mon, 04 Mar 2019 22:30:00 GMT", "2019-03-04 22:30:00 UTC",
            )
        ],
        ("Mon, 04 Mar 2019 22:30:00 EST", "2019-03-04T22:30:00-05:00"),
        ("Mon Mar 04 2019 22:30:00 GMT+0100 (Central European Time)", "2019-03-04T22:30:00+01:00"),
        ("Ter, 25 Set 2018 19:42:40 -0300", "2018-09-25T19:42:40-03:00"),
        ("Sept. 5, 2019", "2019-09-05"),
        ("26-FEB-1987 15:01:01.79", "1987-02-26T15:01:01+00:00"),
        ("25/03/68", "1968-03-25"),
        ("2019-03-04T22:30:00+23:00", "2019-03-04"),
    ],
)  # fmt: skip
def test_the_usual_spellings(written, meant):
    assert parse(written).isoformat() == meant


@pytest.mark.parametrize(
    "written",
    [
        "2019", "2019-03", "March 2019", "4 March", "März 2019", "Monday", "10:30", "yesterday",
        "2 hours ago", "0", "0000-00-00", "0001-01-01", "2019-02-30", "31/31/2019", "9" * 50,
        "03/04/2019", "Published 03/04/2019 by us",
    ],
)  # fmt: skip
def test_no_date_is_invented(written):
    assert parse(written) is None


def dated(*dates):
    return "title,date\n" + "".join(f"Story,{date}\n" for date in dates)


def test_one_late_row_settles_the_order_for_the_whole_column(articles):
    assert articles("a.csv", dated(*["01/02/2019"] * 999, "13/02/2019"))[0].date == "2019-02-01"
    assert articles("a.csv", dated(*["01/02/2019"] * 999, "02/13/2019"))[0].date == "2019-01-02"
    assert articles("a.csv", dated("05/05/2019"))[0].date == "2019-05-05"


def test_an_order_that_cannot_be_settled_names_the_option(articles):
    with pytest.raises(ReadError, match=r"01/02/2019 \(line 3\).*--day-first or --month-first"):
        articles("a.csv", dated("05/05/2019", "01/02/2019"))
    with pytest.raises(ReadError, match=r"13/02/2019 \(line 2\).*02/13/2019 \(line 3\)"):
        articles("a.csv", dated("13/02/2019", "02/13/2019"))
    assert articles("a.csv", dated("01/02/2019"), day_first=True)[0].date == "2019-02-01"
    assert articles("a.csv", dated("01/02/2019"), day_first=False)[0].date == "2019-01-02"


def test_an_unreadable_date_is_kept_and_reported(entries):
    [entry] = entries("a.csv", dated("spring 2019"))
    assert (entry.article.date, entry.article.fields) == (None, {"date_as_written": "spring 2019"})
    assert "'spring 2019' is not a whole date" in entry.warning
