"""Options and output that several commands share."""

from dataclasses import asdict

import click
import orjson

from es_mappings.administration import LeftOut, Report

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")

_ROWS_SHOWN = 20
# Input is not to be trusted with the terminal.
_CONTROLS = dict.fromkeys([*range(32), *range(127, 160)], " ")


def printable(text: str) -> str:
    return text.translate(_CONTROLS)


def echo_json(value: object) -> None:
    click.echo(orjson.dumps(value))


def describe_row(row: LeftOut) -> str:
    return printable(f"{row.where}: {row.outcome}: {row.cause}")


def report_json(report: Report) -> dict[str, object]:
    return asdict(report) | {"left_out": [row._asdict() for row in report.left_out]}


def echo_report(report: Report, as_json: bool = False) -> None:
    if as_json:
        echo_json(report_json(report))
        return
    faults = [row for row in report.left_out if row.outcome != "duplicate"]
    shown = sorted(faults, key=lambda row: row.outcome)[:_ROWS_SHOWN]
    for row in shown:
        click.echo(describe_row(row), err=True)
    if len(report.left_out) > len(shown):
        click.echo("`facetwire rejected` lists the rows that were left out, and why.", err=True)
    click.echo("\n".join(map(printable, report.summary())))
