"""Serving the site, and the demo."""

import click

from es_mappings.indices import Corpus
from facetwire.context import Context, corpus_option


@click.command()
@corpus_option
@click.option("--bind", metavar="HOST:PORT", help="Where to listen.  [default: 127.0.0.1:8000]")
@click.pass_obj
def serve(context: Context, corpus: Corpus, bind: str | None) -> None:
    """Serve the search site under gunicorn. It shows --corpus unless a request names another."""
    from facetwire import server

    server.serve(context, corpus, bind or context.settings.bind)


@click.command()
@click.option("--bind", metavar="HOST:PORT", help="Where to listen.  [default: a free port]")
@click.option("--no-serve", is_flag=True, help="Only index the articles.")
@click.pass_obj
def demo(context: Context, bind: str | None, no_serve: bool) -> None:
    """Index 3,824 sample articles as the corpus `demo`, and serve them until Ctrl-C."""
    from facetwire.demo import index_once, run_demo

    if no_serve:
        index_once(context)
    else:
        run_demo(context, bind)
