"""A writer that sends itself a signal just after a chosen request to the engine.

Usage: python -m tests.indexer.corpus.doomed CORPUS OPERATION SIGNAL PATTERN
"""

import os
import re
import signal
import sys

from elastic_transport import Urllib3HttpNode

from es_mappings.indices import Corpus
from facetwire.context import Context
from indexer.corpus import lease
from tests.indexer.corpus.library import Library, stories

corpus, operation, signal_name, pattern = sys.argv[1:]
send, fired = Urllib3HttpNode.perform_request, False


def send_then_signal(node, method, target, body=None, **options):
    global fired
    response = send(node, method, target, body, **options)
    if not fired and re.search(pattern, f"{method} {target} {body}"):
        fired = True
        os.kill(os.getpid(), signal.Signals[signal_name])
    return response


Urllib3HttpNode.perform_request = send_then_signal
if signal_name == "SIGSTOP":
    lease._machine = lambda: "another machine"
library = Library(Context().client, Corpus(corpus))
entries = stories(a="turkey", new="football")
{
    "replace": lambda: library.index(entries, replace=True),
    "reindex": library.reindex,
    "remove": lambda: library.remove(["b"]),
    "add": lambda: library.add(entries),
    "move": lambda: library.edit("move", "berlin", "asia"),
}[operation]()
