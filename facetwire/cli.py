"""The `facetwire` command. A command's module is imported only when it is run."""

import atexit
import gc
import signal
import sys
from importlib import import_module
from typing import Any

import click

from facetwire.context import Context

# Heading, then each command's module and summary. The help is made without importing any.
COMMANDS = {
    "Start here": {
        "demo": ("serving", "Index 3,824 sample articles and serve them."),
        "index": ("indexing", "Add or update articles, then discover the facets."),
        "serve": ("serving", "Serve the search site."),
    },
    "Change a corpus": {
        "add": ("indexing", "Add or update articles under the current facets."),
        "remove": ("indexing", "Remove articles for good."),
        "readmit": ("indexing", "Let removed articles in again."),
        "versions": ("indexing", "List an article's versions, or restore one."),
        "reindex": ("indexing", "Discover the facets again from the stored articles."),
        "sources": ("watching", "Manage a corpus's feeds and drop folders."),
        "watch": ("watching", "Keep a corpus fed, and its facets current."),
        "edit": ("curation", "Rename, hide, merge, move or pin facet nodes."),
        "drop": ("corpora", "Delete a corpus."),
    },
    "Look at a corpus": {
        "search": ("search", "Search the articles."),
        "facets": ("inspection", "Print the facet tree."),
        "export": ("inspection", "Write every article as JSON Lines."),
        "tag": ("tagging", "Show the facets that articles would get, storing nothing."),
        "rejected": ("inspection", "List the rows that recent runs left out."),
        "evaluate": ("evaluate", "Score the facets against labelled articles."),
        "corpora": ("corpora", "List the corpora."),
    },
    "Name things": {
        "name": ("naming", "Make up names from a description."),
        "blend": ("naming", "Blend two words."),
        "score": ("naming", "Score given names."),
        "ngrams": ("naming", "Manage the word counts that judge uniqueness."),
    },
    "Look after the installation": {
        "doctor": ("doctor", "Check the settings, the engine and every corpus."),
        "backup": ("corpora", "Write a whole corpus to a file."),
        "restore": ("corpora", "Make a corpus from a backup."),
        "engine": ("engine", "Start, stop or look at the local engine."),
        "knowledge": ("knowledge", "Manage Wikipedia and vocabularies."),
        "download": ("engine", "Fetch every download now, for use with no network."),
    },
}
_MODULES = {name: module for area in COMMANDS.values() for name, (module, _) in area.items()}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        members = vars(import_module(f"facetwire.commands.{_MODULES[cmd_name]}")).values()
        return next(m for m in members if isinstance(m, click.Command) and m.name == cmd_name)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for heading, area in COMMANDS.items():
            with formatter.section(heading):
                formatter.write_dl([(name.ljust(9), text) for name, (_, text) in area.items()])

    def invoke(self, ctx: click.Context) -> Any:
        context = ctx.ensure_object(Context)
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            click.echo("\nInterrupted.", err=True)
            ctx.exit(130)
        except (click.ClickException, click.Abort, click.exceptions.Exit, BrokenPipeError):
            raise  # click ends these quietly.
        except Exception as error:
            from facetwire.failures import explain

            if message := explain(error, context):
                raise click.ClickException(message) from error
            raise


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="facetwire")
def cli() -> None:
    """Faceted search for unlabelled news, with a name generator for editors."""


def main() -> None:
    # A service manager's stop then tidies up as Ctrl-C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    atexit.register(gc.freeze)  # Python's last collections would go through a whole model.
    cli(prog_name="facetwire")
