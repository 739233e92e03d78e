"""The local engine, and the downloads."""

import click

from facetwire.commands.options import echo_json, json_option
from facetwire.context import Context


@click.group()
def engine() -> None:
    """Start, stop or look at the local engine.

    Other commands start it when they need it, unless FACETWIRE_ES_URL names a cluster.
    """


@engine.command()
@json_option
@click.pass_obj
def start(context: Context, as_json: bool) -> None:
    """Start the local engine, installing it on first use."""
    context.local_engine.start()
    _report(context, as_json)


@engine.command()
@json_option
@click.pass_obj
def stop(context: Context, as_json: bool) -> None:
    """Stop the local engine. Its data is kept."""
    context.local_engine.stop()
    _report(context, as_json)


@engine.command()
@json_option
@click.pass_obj
def status(context: Context, as_json: bool) -> None:
    """Say whether the local engine is running, and where.

    With --json, `headers` is what your own requests to `url` must send.
    """
    _report(context, as_json)


def _report(context: Context, as_json: bool) -> None:
    local = context.local_engine
    endpoint, process = local.endpoint(), local.process()
    url = endpoint and endpoint.url
    if as_json:
        pid = process.pid if process else None
        state = {"running": bool(url), "url": url, "pid": pid, "folder": str(local.folder)}
        echo_json({**state, "headers": endpoint.headers if endpoint else {}})
    else:
        click.echo(f"The local engine is {f'running at {url}' if url else 'stopped'}.")
    if context.settings.es_url:
        click.echo("FACETWIRE_ES_URL is set, so other commands use that cluster.", err=True)


@click.command()
@click.pass_obj
def download(context: Context) -> None:
    """Fetch every download now, for use with no network.

    Everything goes into FACETWIRE_CACHE, which can be copied to another machine of the same
    kind. The local engine is left out when FACETWIRE_ES_URL is set.
    """
    from facetwire.engine.install import install

    if not context.settings.es_url:
        install(context.settings)
    context.fetch_language_data()
    click.echo(f"Everything is in {context.settings.cache}.")
