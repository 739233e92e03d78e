"""Against a stand-in for SearXNG's search API."""

import json
import time
from dataclasses import replace
from email.utils import formatdate
from urllib.parse import parse_qsl, urlsplit

import pytest

from indexer.knowledge import KnowledgeSettings
from indexer.knowledge.errors import ServiceError
from indexer.resources.web import frequent_phrases
from indexer.terms import Term
from tests.indexer.knowledge.asking import expand, resources

PAGES = {
    ("chirac", "1"): ["Chirac was President of France.", "The President of France, in Paris"],
    ("chirac", "2"): ["A mayor of Paris.", "Chirac, mayor"],
}


def asked(request):
    query = dict(parse_qsl(urlsplit(request.path).query))
    assert (urlsplit(request.path).path, query["format"]) == ("/search", "json")
    return query["q"], query["pageno"]


def serve(request, down=(), pages=PAGES):
    snippets = pages.get(asked(request), [])
    results = [{"url": "https://example.org/", "title": "", "content": text} for text in snippets]
    answer = {"results": results, "unresponsive_engines": [[name, "timeout"] for name in down]}
    request.reply(200, json.dumps(answer).encode())


@pytest.fixture
def web(stand_in, tmp_path):
    stand_in.answer = serve
    return KnowledgeSettings(tmp_path, searxng_url=stand_in.url, web_pause=0)


def expand_all(settings, *labels):
    terms = [Term("subject", each, each) for each in labels]
    return list(resources(settings)["web"].transform(terms))


def test_recurring_phrases_come_without_the_term_or_the_webs_own_words():
    snippets = [
        "Acme - Wikipedia\nAcme is a steel maker in Ohio. Read more at https://acme.example/steel",
        "Acme's news &amp; <b>steel maker</b> profile - Wikipedia. Read more",
        "Steel prices hit Acme, Ohio",
    ]
    found = frequent_phrases("Acme", snippets)
    assert [concept.label for concept in found] == ["steel", "Ohio", "steel maker"]


def test_paging_stops_at_the_first_empty_page(web, stand_in):
    assert expand(web, "web", "Chirac") == ["President of France"]
    assert expand(replace(web, web_pages=9), "web", "Chirac") == [
        "mayor",
        "Paris",
        "President of France",
    ]
    assert [asked(request)[1] for request in stand_in.requests] == ["1", "2", "3"]


def test_a_rebuild_asks_nothing_twice_and_keeps_to_the_budget(web, stand_in):
    web = replace(web, web_budget=2)
    first = expand_all(web, "chirac", "unheard of", "rare")
    assert [len(contexts) for contexts in first] == [1, 0, 0]
    assert expand_all(web, "chirac", "unheard of", "rare") == first
    assert [asked(request)[0] for request in stand_in.requests] == ["chirac", "unheard of"]


def test_a_term_cannot_steer_the_search(web, stand_in):
    expand_all(web, "!!g :fr <3 AT&T", "!!")
    assert [asked(request)[0] for request in stand_in.requests] == ["g fr 3 at&t"]


@pytest.mark.parametrize("header", [lambda: 1, lambda: formatdate(time.time() + 2, usegmt=True)])
def test_retry_after_is_honoured(web, stand_in, header):
    def throttle(request):
        stand_in.answer = serve
        request.reply(429, headers={"Retry-After": header()})

    stand_in.answer, started = throttle, time.monotonic()
    assert expand(web, "web", "Chirac") == ["President of France"]
    assert time.monotonic() - started >= 1


@pytest.mark.parametrize(
    ("failure", "message", "attempts"),
    [
        (lambda request: request.reply(502), "HTTP 502", 5),
        (lambda request: request.reply(429), "HTTP 429", 5),
        (lambda request: request.reply(429, headers={"Retry-After": 3600}), "60 minutes", 1),
        (lambda request: request.stall(), "no answer in 0.3 s", 5),
        (lambda request: request.reply(200, b"{", {"Content-Length": 99}), "connection", 5),
        (lambda request: serve(request, ["brave"], {}), "not responding: brave", 5),
        (lambda request: request.reply(403), "search.formats", 1),
        (lambda request: request.reply(200, b"<html>"), "did not answer with search results", 1),
    ],
)
def test_a_failure_stops_clearly_and_is_not_cached(web, stand_in, failure, message, attempts):
    web = replace(web, searxng_url=stand_in.url.replace("//", "//desk:secret@"))
    stand_in.answer = failure
    with pytest.raises(ServiceError, match=message) as raised:
        expand(replace(web, web_timeout=0.3 if "0.3" in message else 30), "web", "Chirac")
    assert stand_in.url in str(raised.value) and "secret" not in str(raised.value)
    assert len(stand_in.requests) == attempts
    stand_in.answer = serve
    assert expand(web, "web", "Chirac") == ["President of France"]
    assert b"secret" not in web.web_cache.read_bytes()


def test_one_engine_that_is_always_down_does_not_make_an_empty_answer_a_failure(web, stand_in):
    stand_in.answer = lambda request: serve(request, ["brave"])
    assert [len(contexts) for contexts in expand_all(web, "chirac", "unheard of")] == [1, 0]
