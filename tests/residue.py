"""Looking for words where they should no longer be."""

import base64
import gzip
import json

from tests.search_ui.reader import Reader, site_app


def suggestion(client, corpus, query):
    return Reader(site_app(client, corpus)).search(q=query)["did_you_mean"]


def backup_lines(path):
    return [json.loads(line) for line in gzip.decompress(path.read_bytes()).splitlines()[1:]]


def places_holding(lines, word):
    """The kinds of index, or the documents of the model index, in which a backup has a word."""
    places = set()
    for kind, document_id, document in lines:
        place, content = document_id if kind == "model" else kind, json.dumps(document).encode()
        if place.startswith("model-"):
            place, content = "learnt model", base64.b64decode(document["body"]["part"])
        if word.encode() in content.lower():
            places.add(place)
    return places
