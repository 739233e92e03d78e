"""A large corpus made from a small one, whose vocabulary, cast of names and dates keep growing."""

import random
import re
from collections import Counter
from collections.abc import Iterator, Sequence

Row = dict[str, object]

FAMOUS = 500  # capitalised words that every copy shares, as an archive shares its countries
RARE = 3  # uses of any other word that each copy spells in its own way
YEARS_APART = 12
_WORD = re.compile(r"[A-Za-z]{4,}")


def copies_of(articles: Sequence[Row], copies: int) -> Iterator[Row]:
    """The articles, then copies with other minor names and rare words, set in earlier years."""
    tokens = Counter(t for row in articles for t in f"{row['title']} {row['text']}".split(" "))
    changing, chance = _changing_words(tokens), random.Random(0)
    yield from articles
    for copy in range(1, copies):
        letters = str.maketrans(
            "aeioulnrt", "".join(_mixed("aeiou", chance) + _mixed("lnrt", chance))
        )
        words = {word: word.translate(letters) for word in changing}
        spelt = {t: _WORD.sub(lambda m, new=words: new.get(m[0], m[0]), t) for t in tokens}
        for row in articles:
            title, text = (
                " ".join([spelt[token] for token in str(row[part]).split(" ")])
                for part in ("title", "text")
            )
            paragraphs, date = text.split("\n\n"), row["date"] and str(row["date"])
            chance.shuffle(paragraphs)
            yield {
                "title": f"{title} ({copy})",
                "text": "\n\n".join(paragraphs),
                "date": date and f"{int(date[:4]) - copy * YEARS_APART}{date[4:]}",
            }


def _changing_words(tokens: Counter[str]) -> list[str]:
    uses: Counter[str] = Counter()
    for token, count in tokens.items():
        for word in _WORD.findall(token):
            uses[word] += count
    names = [w for w, n in uses.most_common() if w.istitle() and uses[w.lower()] * 10 < n]
    return names[FAMOUS:] + [word for word, count in uses.items() if count <= RARE]


def _mixed(letters: str, chance: random.Random) -> list[str]:
    return chance.sample(letters, len(letters))
