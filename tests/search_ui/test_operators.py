"""Strict queries, against a brute-force reading of the articles."""

import random
from fnmatch import fnmatchcase

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from search_ui.searching import syntax
from tests.search_ui.reader import Reader, site_app
from tests.search_ui.sample import filed

# Made-up words have no inflections; each real one is listed with its own.
FORMS = {"ship": {"ship", "ships"}, "ships": {"ship", "ships"}}
VOCABULARY = ["zorb", "zorbit", "klim", "plon", "vrax", "ship", "ships"]
_chance = random.Random(3)
ARTICLES = {
    f"a{n}": {
        "title": _chance.choices(VOCABULARY, k=_chance.randint(1, 3)),
        "text": _chance.choices([*VOCABULARY, *["mud"] * 5], k=_chance.randint(1, 9)),
    }
    for n in range(90)
}


@pytest.fixture(scope="module")
def box(client, publish):
    articles = (filed(key, *map(" ".join, fields.values())) for key, fields in ARTICLES.items())
    return Reader(site_app(client, publish([], articles)))


def places(term, tokens):
    """The first and last position of each occurrence of a word, wildcard or quoted phrase."""
    words = term.strip('"').split()
    return [
        (start, start + len(words) - 1)
        for start in range(len(tokens) - len(words) + 1)
        if all(
            fnmatchcase(token, word) or token in FORMS.get(term, ())
            for word, token in zip(words, tokens[start:], strict=False)
        )
    ]


def holds(query, fields):
    match query:
        case str():
            return any(places(query, tokens) for tokens in fields.values())
        case ("title", term):
            return bool(places(term, fields["title"]))
        case ("NOT" | "-", part):
            return not holds(part, fields)
        case ("AND" | "", first, second):
            return holds(first, fields) and holds(second, fields)
        case ("OR", first, second):
            return holds(first, fields) or holds(second, fields)
        case (kind, distance, lefts, rights):
            return any(
                0 < right[0] - left[1] <= distance
                or (kind == "w" and 0 < left[0] - right[1] <= distance)
                for tokens in fields.values()
                for left in (place for term in lefts for place in places(term, tokens))
                for right in (place for term in rights for place in places(term, tokens))
            )


def typed(query):
    match query:
        case str():
            return query
        case ("title", term):
            return f"title:{term}"
        case (operator, part):
            return f"{'-' if operator == '-' else 'NOT '}({typed(part)})"
        case (operator, first, second):
            return f"(({typed(first)}) {operator} ({typed(second)}))"
        case (kind, distance, lefts, rights):
            return f"({' OR '.join(lefts)}) {kind}/{distance} ({' OR '.join(rights)})"


words = st.sampled_from([*VOCABULARY, "zor*", "shi*s"])
terms = words | st.lists(words, min_size=1, max_size=3).map(lambda w: f'"{" ".join(w)}"')
sides = st.lists(terms, min_size=1, max_size=2)
queries = st.recursive(
    terms
    | st.tuples(st.just("title"), terms)
    | st.tuples(st.sampled_from(["w", "pre"]), st.integers(1, 4), sides, sides),
    lambda inner: (
        st.tuples(st.sampled_from(["NOT", "-"]), inner)
        | st.tuples(st.sampled_from(["AND", "", "OR"]), inner, inner)
    ),
    max_leaves=4,
)


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(queries)
def test_a_strict_query_finds_what_a_brute_force_reading_does(box, query):
    found = box.search(q=typed(query), match="all", size=100, sort="newest")
    expected = {key for key, fields in ARTICLES.items() if holds(query, fields)}
    assert {hit["id"] for hit in found["hits"]} == expected
    assert syntax.parse(found["read_as"]).tree == syntax.parse(typed(query)).tree


@settings(max_examples=300, derandomize=True, database=None)
@given(st.lists(st.sampled_from([*'()"-a ', " OR ", " AND ", " NOT ", " w/2 ", "title:", "b "])))
def test_no_stray_operator_is_an_error(pieces):
    q = "".join(pieces[:25])
    assert (syntax.parse(q).tree is None) == (not syntax.WORD.search(q))


@pytest.mark.parametrize(
    ("q", "reading"),
    [
        ("zorb OR klim plon", "(zorb OR klim) AND plon"),
        ("zorb -(klim OR plon)", "zorb AND NOT (klim OR plon)"),
        ("zorb OR klim W/3 plon", "(zorb OR klim) w/3 plon"),
        ("zorb near/2 klim pre/1 plon", "(zorb w/2 klim) AND (klim pre/1 plon)"),
        ("Title:(zorb OR klim)", "title:zorb OR title:klim"),
        ('(zorb OR "klim AND', "zorb OR klim"),
        ("zorb) NOT () klim", "zorb AND NOT klim"),
    ],
)
def test_the_api_and_the_page_say_how_it_was_read(box, q, reading):
    found = box.search(q=q)
    assert (found["read_as"], found["strict"]) == (reading, True)
    assert box.page(q=q).select_one(".reading code").text == reading


@pytest.mark.parametrize(
    ("q", "cause"),
    [
        ("z*", "too wide"),
        ("*orb", "too wide"),
        ('"zorb *"', "too wide"),
        ("zorb w/2 -klim", "cannot take NOT klim"),
        ("(a OR (b AND " * 9 + "c" + "))" * 9, "nested too deeply"),
    ],
)
def test_a_query_that_cannot_be_run_is_refused_with_its_cause(box, q, cause):
    response = box.get("/api/search", q=q)
    assert response.status_code == 400
    assert cause in response.text


def test_a_wildcard_of_many_words_works_alone_but_not_in_a_phrase(client, publish):
    text = " ".join(f"zor{n}" for n in range(1500))
    reader = Reader(site_app(client, publish([], [filed("many", "", f"klim {text}")])))
    assert reader.ids("zor*") == ["many"]
    response = reader.get("/api/search", q='"klim zor*"')
    assert response.status_code == 400
    assert "too wide" in response.text
