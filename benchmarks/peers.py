"""The peers of indexing. Each prints the seconds of its work alone, without start-up.

python benchmarks/peers.py spacy FILE.jsonl MODEL_FOLDER CORES
python benchmarks/peers.py bertopic FILE.jsonl

It imports nothing of Facetwire, so that BERTopic can run in an environment of its own.
"""

import json
import sys
import time
from pathlib import Path


def spacy_ner(texts: list[str], model: str, cores: str) -> float:
    import spacy

    nlp = spacy.load(model, enable=["ner"])
    started = time.perf_counter()
    for _ in nlp.pipe(texts, n_process=int(cores), batch_size=16):
        pass
    return time.perf_counter() - started


def bertopic(texts: list[str]) -> float:
    from bertopic import BERTopic

    started = time.perf_counter()
    model = BERTopic()
    model.fit(texts)
    model.hierarchical_topics(texts)
    return time.perf_counter() - started


if __name__ == "__main__":
    peer, file, *arguments = sys.argv[1:]
    rows = map(json.loads, Path(file).read_bytes().splitlines())
    articles = [f"{row['title']}\n\n{row['text']}" for row in rows]
    print({"spacy": spacy_ner, "bertopic": bertopic}[peer](articles, *arguments))
