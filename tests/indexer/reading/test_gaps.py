import pytest


@pytest.mark.parametrize(
    "table, expected",
    [
        ("title,text,tag,Went out\nA,x,43000,2024-03-05\nB,y,1,", '--map "date=Went out"'),
        ("title,date,Inhalt\nA,2024-03-05,The old bridge is open again", "--map text=Inhalt"),
        ("title,text\nA,x\n,\n", "No row has a date."),
        ("title,text,seendate\nA,x,20240305T091500Z", "'seendate', when it was crawled"),
    ],
)
def test_what_every_row_lacks_is_noted_once(entries, table, expected):
    [note] = [entry.note for entry in entries("a.csv", table) if entry.note]
    assert expected in note


def test_nothing_is_noted_if_one_row_has_it(entries):
    assert not any(each.note for each in entries("a.csv", "title,text,date\nA,x,\nB,,2024-03-05"))
