"""A small corpus with a fixed tree: a few articles written for one test each, and seeded filler."""

import random
from datetime import date, timedelta

from es_mappings.records import Article, Node, Reason
from indexer.results import Filing

MARKUP = '<img src=x onerror="alert(1)"> & <b>'
NAMES = [
    "Ada",
    "Bram",
    "Cleo",
    "Dario",
    "Edda",
    "Farid",
    "Greta",
    "Hugo",
    "Ines",
    "Jonas",
    "Kira",
    "Lev",
    "Mina",
    "Muñoz",
]

PATHS = [
    "Places/Europe/Germany/Berlin",
    "Places/Europe/France",
    "Places/Asia/Japan",
    "Places/Asia/India",
    "Places/Americas/Brazil/São Paulo",
    "Topics/Business/Energy",
    "Topics/Business/Banking",
    "Topics/Sport/Tennis",
    "Topics/Sport/Rowing",
    "Topics/Weather",
    *(f"People/{name}" for name in NAMES),
]
WORDS = [
    "harbour",
    "budget",
    "strike",
    "summit",
    "drought",
    "merger",
    "verdict",
    "rally",
    "tunnel",
    "vaccine",
]
SOURCES = ["Daily Wire Service", "Évening Post", "Morning Star & Sun", None]
SECTIONS = ["World", "Money", "a=b"]
FILLER = 140


def node_id(path):
    facet, *rest = path.lower().replace(" ", "-").split("/")
    return f"{facet}:{rest[-1]}" if rest else facet


def nodes():
    found = {}
    for path in PATHS:
        parent, labels = None, path.split("/")
        for depth, label in enumerate(labels, 1):
            own = node_id("/".join(labels[:depth]))
            found.setdefault(own, Node(own, label, parent))
            parent = own
    found["places:germany"].aliases.append("Deutschland")
    found["topics:markup"] = Node("topics:markup", MARKUP, "topics")
    return list(found.values())


def filed(key, title, text, under=(), context=(), terms=(), story=None, **details):
    article = Article(f"sample#{key}", "sample", key, title, text, **details)
    reasons = [Reason(node, [node.partition(":")[2].title()], "places") for node in under]
    return article, Filing(reasons, list(terms), list(context), story or key, True)


def articles():
    return [*_written(), *_filler()]


def _written():
    yield filed(
        "berlin",
        "Trams return to the old town",
        "The mayor of Berlin opened the line.\n\nQueues formed at dawn.",
        under=["places:berlin"],
        context=["Germany", "Europe"],
        terms=["Tram Line", "Old Town"],
        date="2024-03-05T23:30:00-08:00",
        url="https://news.example/trams",
        source="Évening Post",
        authors=["Desk Two"],
        fields={"section": "World", "embargo_note": "confidential"},
    )
    yield filed(
        "europe",
        "A long week",
        "Mr. Chair said that talks continued. " * 80
        + "The mayor spoke of Europe and its old trams.",
        under=["places:europe"],
        terms=["Tram Line", "Old Town"],
        date="2024-03-01",
    )
    yield filed("headline", "Glacier retreats", "Ice is thinning.", date="2024-01-02")
    yield filed("body", "Ice thins", "The glacier retreats.", date="2024-02-02")
    yield filed("accent", "Mañana in the café", "Voters were voting on 1,200 covid-19 rules.")
    yield filed("order", "Rate cut", "Interest in the new rate is low.", date="2024-02-03")
    yield filed("phrase", "Bank moves", "The interest rate is low.", date="2024-02-04")
    yield filed(
        "hostile",
        f"=1+1 {MARKUP} zebra",
        f"@SUM(A1) <script>alert(1)</script> zebra \x0b & \ufdd0 co {MARKUP}",
        under=["topics:markup"],
        terms=[MARKUP],
        url="javascript:alert(1)",
        source=f"+{MARKUP}",
        authors=[f"-{MARKUP}"],
        date="2024-02-05",
    )
    for copy in range(12):
        yield filed(
            f"wire-{copy}",
            f"Comet seen from the coast ({copy})",
            "A comet passed overnight.",
            story="comet",
            source=f"Paper {copy}",
            date=f"2024-01-{copy + 10}",
        )


def _filler():
    chance = random.Random(5)
    leaves = [node_id(path) for path in PATHS]
    for number in range(FILLER):
        words = chance.sample(WORDS, 4)
        under = chance.sample(leaves[:10], 3) + chance.sample(leaves[10:], 2)
        terms = []
        if "harbour" in words:  # gives this word themes of its own, one within the other
            terms = ["Dock Union", "Night Shift"][: chance.choice([0, 1, 1, 2, 2])]
        day = date(2023, 1, 1) + timedelta(chance.randrange(480))
        yield filed(
            f"filler-{number}",
            f"{words[0].title()} report {number}",
            f"The {words[1]} followed the {words[2]} and a {words[3]}.",
            under=under,
            terms=terms,
            date=day.isoformat() if number % 9 else None,
            source=chance.choice(SOURCES),
            authors=[f"Desk {name}" for name in chance.sample(NAMES, chance.randrange(3))],
            fields={"section": chance.choice(SECTIONS), "embargo_note": "confidential"},
        )
