"""`facetwire name`, `blend`, `score` and `ngrams`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from es_mappings.indices import Corpus
from facetwire.context import Context, corpus_option
from naming.request import KINDS, METHODS, STYLES, Request, Shown

if TYPE_CHECKING:
    from naming.ngrams import Ngrams
    from naming.records import Answer

_COLUMNS = {
    "relevance": "Relevant",
    "readability": "Readable",
    "pronounceability": "Sayable",
    "memorability": "Memorable",
    "uniqueness": "Unique",
}

json_option = click.option("--json", "as_json", is_flag=True, help="Print what /api/names answers.")
method_option = click.option(
    "--method", type=click.Choice(METHODS), default="default", help="Ours, or the paper's."
)
offensive_option = click.option(
    "--allow-offensive", is_flag=True, help="Keep names that spell profanity or slurs."
)


@click.command()
@click.argument("description", nargs=-1)
@click.option("--count", default=Request.count, show_default=True, help="How many names.")
@method_option
@click.option("--kind", type=click.Choice(KINDS), help="What is named.  [default: as described]")
@click.option("--style", "styles", type=click.Choice(STYLES), multiple=True, help="Only these.")
@click.option("--min-length", default=Request.min_length, show_default=True, help="In letters.")
@click.option("--max-length", default=Request.max_length, show_default=True, help="In letters.")
@click.option("--include", multiple=True, metavar="WORD", help="Every name holds one of these.")
@click.option("--avoid", multiple=True, metavar="WORD", help="No name holds any of these.")
@click.option("--similar", metavar="NAME", help="More like this name.")
@click.option("--like", multiple=True, metavar="NAME", help="A name to your taste.")
@click.option("--prefer", nargs=2, multiple=True, metavar="NAME NAME", help="The first is better.")
@offensive_option
@json_option
@corpus_option
@click.pass_obj
def name(
    context: Context,
    /,
    corpus: Corpus,
    description: tuple[str, ...],
    like: tuple[str, ...],
    prefer: tuple[tuple[str, str], ...],
    as_json: bool,
    **controls: Any,
) -> None:
    """Make up names from a description, such as "a weekly podcast about local food"."""
    request = Request(
        " ".join(description),
        likes=tuple(map(Shown, like)),
        choices=tuple((Shown(better), Shown(worse)) for better, worse in prefer),
        **controls,
    )
    _show(context.namer.names(request, context.news(corpus)), as_json)


@click.command()
@click.argument("first")
@click.argument("second")
@click.option("--count", default=10, show_default=True, help="How many blends.")
@offensive_option
@json_option
@corpus_option
@click.pass_obj
def blend(
    context: Context,
    corpus: Corpus,
    first: str,
    second: str,
    count: int,
    allow_offensive: bool,
    as_json: bool,
) -> None:
    """Blend the start of FIRST with the end of SECOND."""
    news = context.news(corpus)
    _show(context.namer.blends(first, second, count, news, allow_offensive), as_json)


@click.command()
@click.argument("names", nargs=-1, required=True)
@method_option
@json_option
@corpus_option
@click.pass_obj
def score(
    context: Context, corpus: Corpus, names: tuple[str, ...], method: str, as_json: bool
) -> None:
    """Score given names."""
    _show(context.namer.score(names, method, context.news(corpus)), as_json)


@click.group()
def ngrams() -> None:
    """Manage the Google Books word counts that help to judge uniqueness."""


@ngrams.command("import")
@click.argument(
    "files", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
@click.pass_obj
def import_files(context: Context, files: tuple[Path, ...]) -> None:
    """Import Google Books Ngram files of version 2 or 3, gzipped or not."""
    for file in files:
        click.echo(f"{file}: kept {_ngrams(context).add(file):,} n-grams.")


@ngrams.command()
@click.pass_obj
def status(context: Context) -> None:
    """Say how many n-grams are stored, and where."""
    store = _ngrams(context)
    click.echo(f"{store.size():,} n-grams in {store.path}")


@ngrams.command()
@click.confirmation_option(prompt="Delete the imported n-grams?")
@click.pass_obj
def clear(context: Context) -> None:
    """Delete the imported n-grams."""
    _ngrams(context).clear()


def _ngrams(context: Context) -> "Ngrams":
    from naming.ngrams import Ngrams

    return Ngrams(context.settings.home / "ngrams.sqlite")


def _show(answer: "Answer", as_json: bool) -> None:
    import orjson

    if as_json:
        click.echo(orjson.dumps(answer.as_json()))
    elif answer.names:
        width = max(len(found.candidate.name) for found in answer.names)
        columns = {key: title for key, title in _COLUMNS.items() if key in answer.names[0].scores}
        click.secho("  ".join(["Name".ljust(width), "Appeal", *columns.values()]), bold=True)
        for found in answer.names:
            scores = [f"{found.scores[key]:{len(title)}.2f}" for key, title in columns.items()]
            remarks = [found.candidate.note or " + ".join(found.candidate.words)]
            if found.usage and (articles := found.usage.articles):
                remarks.append(f"in {articles:,} article{'' if articles == 1 else 's'}")
            if found.offensive:
                remarks.append("may offend")
            cells = [found.candidate.name.ljust(width), f"{found.appeal:6.2f}", *scores]
            click.echo("  ".join([*cells, "; ".join(remarks)]))
    if not answer.names:
        click.echo("No name fits. Loosen the controls, or give other words.", err=True)
    if answer.sober:
        click.echo("This subject calls for care, so the list has no wordplay.", err=True)
    if answer.notice:
        click.echo(answer.notice, err=True)
