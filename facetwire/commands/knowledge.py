"""Wikipedia, vocabularies and the web cache."""

import json
import shutil
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from facetwire.context import Context

_json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


@click.group()
def knowledge() -> None:
    """Manage Wikipedia and vocabularies.

    What is imported is used from the next `index` or `reindex` on, for every corpus.
    """


@knowledge.command("import")
@click.argument(
    "files", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
@click.option("--name", help="The vocabulary's name.  [default: the file's]")
@click.option("--facet", metavar="LABEL", help="Its facet.  [default: its own title]")
@click.option(
    "--topics",
    type=click.Choice(["join", "replace"]),
    help="Put it among the built-in topics, or in their place.",
)
@click.option(
    "--match",
    type=click.Choice(["words", "meaning"]),
    help="Match its words alone, or also what an article means.  "
    "[default: meaning for a large taxonomy]",
)
@click.option("--licence", help="Its licence, if the file does not say.")
@click.pass_obj
def import_(context: Context, /, files: tuple[Path, ...], **choices: Any) -> None:
    """Import MediaWiki XML dumps, or vocabularies.

    The dumps of one command become the Wikipedia store, in place of the previous one. A
    vocabulary is a term list, a CSV or TSV file, SKOS or an IPTC export. Any file may be
    compressed with bzip2, gzip or xz.
    """
    from indexer.knowledge.library import VocabularyChoices, import_files

    if choices["facet"] and choices["topics"]:
        raise click.UsageError("Give --facet or --topics, not both.")
    names = import_files(
        files,
        context.knowledge,
        VocabularyChoices(**choices),
        context.progress,
        context.settings.workers,
    )
    _report(context, names)


@knowledge.command()
@click.argument("wiki", type=click.Choice(["simplewiki", "enwiki"]))
@click.option("--contact", help="Your e-mail address or site.  [default: FACETWIRE_CONTACT]")
@click.option("--keep", is_flag=True, help="Keep the downloaded dumps after the import.")
@click.pass_obj
def fetch(context: Context, wiki: str, contact: str | None, keep: bool) -> None:
    """Download Wikimedia's newest export of a wiki, and import it.

    If it is interrupted, the same command resumes.
    """
    from indexer.knowledge.files import sole_use
    from indexer.knowledge.wikipedia.download import download
    from indexer.knowledge.wikipedia.importer import import_dumps

    settings = replace(context.knowledge, contact=contact or context.knowledge.contact)
    folder = context.settings.cache / "dumps" / wiki
    with sole_use(folder, f"download of {wiki}"):
        parts = download(wiki, folder, settings, context.progress)
        import_dumps(parts, settings.wikipedia_store, context.progress, context.settings.workers)
        if keep:
            click.echo(f"The dumps are in {parts[0].parent}.", err=True)
        else:
            shutil.rmtree(folder)
    _report(context, ["wikipedia"])


@knowledge.command()
@click.argument("term", nargs=-1, required=True)
@_json_option
@click.pass_obj
def lookup(context: Context, term: tuple[str, ...], as_json: bool) -> None:
    """Show what each resource gives for a term."""
    from indexer.lookup import lookup as look_up

    text = " ".join(term)
    found = look_up(text, context.options)
    if "vocabulary" in found:
        from indexer.resources.vocabulary import VocabularyPaths

        found["vocabulary"] = VocabularyPaths(context.knowledge).meanings(text)
    if as_json:
        click.echo(json.dumps(found))
        return
    for resource, terms in found.items():
        click.echo(f"{resource}: {'; '.join(terms) or '(nothing)'}")


@knowledge.command("list")
@_json_option
@click.pass_obj
def list_(context: Context, as_json: bool) -> None:
    """Show what is installed, with its size and licence."""
    from indexer.knowledge.library import installed

    items = installed(context.knowledge)
    if as_json:
        click.echo(json.dumps([item._asdict() for item in items]))
        return
    for item in items:
        click.echo(f"{item.name}{'' if item.used else ' (not in use)'}: {item.contents}")
        click.echo(f"  {_size(item.bytes)}; licence: {item.licence}")
    if not items:
        click.echo("Nothing is imported. See: facetwire knowledge import --help")


@knowledge.command()
@click.argument("name")
@click.pass_obj
def remove(context: Context, name: str) -> None:
    """Delete a vocabulary, `wikipedia` or the `web` cache.

    Corpora keep their facets until they are reindexed.
    """
    from indexer.knowledge import library

    library.remove(name, context.knowledge)
    click.echo(f"Removed {name}.")


def _report(context: Context, names: Iterable[str]) -> None:
    from indexer.knowledge.library import installed

    for item in installed(context.knowledge):
        if item.name in names:
            click.echo(f"Imported {item.name}: {item.contents}.")
    click.echo("To apply it to a corpus, run: facetwire reindex", err=True)


def _size(count: int) -> str:
    return f"{count / 1e6:,.1f} MB" if count >= 100_000 else f"{count / 1e3:.1f} kB"
