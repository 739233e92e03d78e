"""For any order of the rows and any split into runs, the same articles are published."""

import random
from dataclasses import dataclass, field

import pytest

from es_mappings.records import Article
from indexer.corpus.identity import Evidence, same_article
from indexer.reading.entries import Accepted, Withdrawn
from indexer.reading.items import revision
from tests.indexer.corpus.library import stories
from tests.indexer.corpus.test_identity import prose

FATES = ("stays", "stays", "removed", "embargoed", "killed")


@dataclass
class Story:
    """The rows of one article. Its key, and perhaps its link and headline, are others' too."""

    fate: str
    texts: list
    rows: list = field(default_factory=list)


def make_story(number, chance):
    fate = chance.choice(FATES)
    wire = fate in ("embargoed", "killed")
    kind = "wire" if wire else chance.choice(["link", "guid", "row"])
    slot, day = chance.randrange(3), f"2024-03-{chance.randint(1, 3):02}"
    url = {"link": f"https://a.example/latest-{slot}", "guid": f"https://a.example/{number}"}.get(
        kind
    )
    key = {"wire": f"urn:{number}", "guid": f"slot-{slot}", "row": f"today.csv#{slot}"}.get(
        kind, url
    )
    title, body = f"Story{number}", prose(number, chance.choice([30, 200]))

    def article(text, key=key, date=day):
        return Article(key, "today.csv", str(slot), title, text, date, url)

    count = chance.randint(1, 4)
    story = Story(fate, [f"{body} Toll {n}." for n in range(count)])
    for n, text in enumerate(story.texts):
        story.rows.append(Accepted(article(text), "row", wire, revision(None, str(n + 1))))
    if url:
        teaser = article(f"{body[:70]}…", chance.choice([url, f"feed-{number}"]), None)
        story.rows.append(Accepted(teaser, "teaser", summary=True))
    if wire:
        last = revision(None, "9")
        story.rows.append(Withdrawn(key, "notice", fate, last, embargoed=fate == "embargoed"))
    story.rows += chance.sample(story.rows, 1)  # a row that is read twice
    return story


@pytest.mark.parametrize("seed", range(3))
def test_any_order_and_any_split_publishes_the_same(library, seed):
    chance = random.Random(seed)
    world = [make_story(number, chance) for number in range(60)]
    rows = [row for story in world for row in story.rows]
    chance.shuffle(rows)
    cuts = sorted(chance.sample(range(len(rows)), 3 * seed))
    doomed = {f"Story{n}" for n, story in enumerate(world) if story.fate == "removed"}

    library.index(stories(seed="seed"))
    for start, end in zip([0, *cuts], [*cuts, len(rows)], strict=True):
        library.add(rows[start:end])
        present = [row for row in library.exported() if row["title"] in doomed]
        if chosen := [row for row in present if end == len(rows) or chance.random() < 0.5]:
            library.remove([row["key"] for row in chosen])
            doomed -= {row["title"] for row in chosen}

    staying = [story for story in world if story.fate == "stays"]
    assert sorted(library.texts().values()) == sorted(["seed", *(s.texts[-1] for s in staying)])
    assert all(row["date"] for row in library.exported() if row["key"] != "seed")
    stored = str(library.stored_documents())
    for story in world:
        assert [text in stored for text in story.texts] == [story in staying] * len(story.texts)


def test_the_rule_is_symmetric_and_joins_no_two_stories():
    chance = random.Random(0)
    rows = [
        (number, Evidence.of(row.article, revision=row.revision, summary=row.summary))
        for number in range(40)
        for row in make_story(number, chance).rows
        if isinstance(row, Accepted)
    ]
    for number, a in rows:
        for other, b in rows:
            assert same_article(a, b) == same_article(b, a) == (number == other)
