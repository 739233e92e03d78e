"""`python -m training`: refit the shipped weights. See README.md in this folder."""

import importlib
import pkgutil
from pathlib import Path

import click

import training
from facetwire.context import Context
from training.corpora import Corpora

_PREFIX = "fit_"
# Other models' features come from these, in this order.
_FIRST = ("embedding", "names", "name_aboutness", "naming_tone", "topics")
MODELS = [
    module.name.removeprefix(_PREFIX)
    for module in pkgutil.iter_modules(training.__path__)
    if module.name.startswith(_PREFIX)
]


@click.command()
@click.argument("models", nargs=-1, type=click.Choice(MODELS))
@click.option(
    "--data",
    required=True,
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The folder that holds the corpora, as news/NAME/*.jsonl.gz.",
)
def main(models: tuple[str, ...], data: Path) -> None:
    """Refit MODELS, or all of them, and print each one's score on corpora left out."""
    corpora = Corpora(data, Context().lexicon)
    for name in sorted(models or MODELS, key=lambda name: (*_FIRST, name).index(name)):
        click.echo(f"== {name}")
        importlib.import_module(f"training.{_PREFIX}{name}").fit(corpora)


if __name__ == "__main__":
    main()
