"""Records what a release stores, as an archive that later code is tested on.

Run as a script, with a checkout of the release first on PYTHONPATH. It uses the release's commands
and the bare engine, so that none of today's code has a hand in the result.
"""

import gzip
import io
import json
import runpy
import secrets
import subprocess
import sys
import tarfile
import tempfile
from functools import partial
from pathlib import Path

from facetwire.context import Context

HERE = Path(__file__).resolve().parent
QUERIES = ("floods", "merkel", "europe", "toronto", "lighthouse", "quillfeather")
_ENGINES_OWN = ("uuid", "creation_date", "version", "provided_name", "routing", "replication")


def note(name, title, text, **other):
    return {"title": title, "text": text, "url": f"https://news.example/{name}", **other}


REMOVED = note("removed", "Baker is questioned", "Odile Quillfeather hid marzipan in a gazebo.")
DRAFT = note("corrected", "Ferry is late", "The captain blamed a walrus for the delay.")
CORRECTED = DRAFT | {"text": "The captain blamed a lighthouse for the delay."}
KEPT = note(
    "kept",
    "Café opens in São Paulo",
    "Its owner plays the harpsichord — “badly”, she says.",
    date="2024-03-05T09:30:00-03:00",
    source="Example Wire",
    author="Culture desk",
    section="Arts",
    budget={"pounds": 120},
)


def facetwire(folder, *arguments):
    """Runs in the folder, so that no path of this machine is stored."""
    command = [sys.executable, "-m", "facetwire", *arguments]
    return subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE).stdout


def build(command, folder):
    sample = runpy.run_path(str(HERE.parent / "sample_news.py"))
    articles, write = sample["articles"], sample["write"]
    write(folder / "news.jsonl", [*articles(48), REMOVED, DRAFT, KEPT])
    write(folder / "later.jsonl", [*articles(1, start=48), CORRECTED])
    command("index", "news.jsonl", "--facet-column", "section")
    command("add", "later.jsonl")
    command("remove", REMOVED["url"])
    command("edit", "rename", "Germany", "Federal Republic")
    command("edit", "move", "Kenya", "Europe")
    command("edit", "hide", "Spain")


def answers(command):
    return {
        "facets": json.loads(command("facets", "--json")),
        "export": [json.loads(line) for line in command("export").splitlines()],
        "search": {query: json.loads(command("search", query, "--json")) for query in QUERIES},
    }


def indices(client, prefix):
    """Every index of the corpus, with names that leave out the corpus's own."""
    found = {}
    for name, index in client.indices.get(index=f"{prefix}*").body.items():
        mappings, settings = index["mappings"], index["settings"]["index"]
        sourceless = mappings.get("_source") == {"enabled": False}
        fields = list(mappings["properties"]) if sourceless else []
        client.indices.refresh(index=name)
        hits = client.search(index=name, size=1000, version=True, docvalue_fields=fields)["hits"]
        found[name.removeprefix(prefix)] = {
            "aliases": [alias.removeprefix(prefix) for alias in index["aliases"]],
            "mappings": mappings,
            "settings": {key: settings[key] for key in settings if key not in _ENGINES_OWN},
            "documents": [
                [hit["_id"], hit["_version"], hit["fields" if sourceless else "_source"]]
                for hit in hits["hits"]
            ],
        }
    return found


def main():
    corpus = f"released-{secrets.token_hex(4)}"
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        run = partial(facetwire, folder)

        def command(*arguments):
            return run(*arguments, "--corpus", corpus)

        client = Context().client
        try:
            build(command, folder)
            command("backup", "backup.gz")
            # Unzipped, so that the archive holds its two copies of the model in the space of one.
            backup = gzip.decompress((folder / "backup.gz").read_bytes())
            files = {
                "backup.jsonl": backup,
                "indices.json": json.dumps(indices(client, f"facetwire.{corpus}.")).encode(),
                "answers.json": json.dumps(answers(command)).encode(),
            }
        finally:
            command("drop", "--yes")
    version = json.loads(backup.partition(b"\n")[0])["format"]
    with tarfile.open(HERE / f"format-{version}.tar.xz", "x:xz") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))


if __name__ == "__main__":
    main()
