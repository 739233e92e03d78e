"""The manual names every command, option and setting, and none that does not exist."""

import re
from dataclasses import fields
from pathlib import Path

import click
import pytest

from facetwire.cli import cli
from facetwire.settings import CONFIG_VARIABLE, Settings, variable

ROOT = Path(__file__).parents[2]
VARIABLES = [CONFIG_VARIABLE, *(variable(setting.name) for setting in fields(Settings))]


def commands(group=cli, path="facetwire"):
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        if isinstance(command, click.Group):
            yield from commands(command, f"{path} {name}")
        else:
            yield f"{path} {name}", command


def test_every_command_and_option_is_documented():
    reference = (ROOT / "docs" / "commands.md").read_text()
    manual = "".join(page.read_text() for page in (ROOT / "docs").glob("*.md"))
    missing = []
    for name, command in commands():
        if not (command.help and re.search(rf"`{name}[ `]", reference)):
            missing.append(name)
        options = (param for param in command.params if isinstance(param, click.Option))
        spellings = (option.opts[-1] for option in options)
        missing += [f"{name} {o}" for o in spellings if not re.search(rf"{o}(?![\w-])", manual)]
    assert missing == []


@pytest.mark.parametrize("name", VARIABLES)
def test_every_setting_is_documented(name):
    assert f"`{name}`" in (ROOT / "docs" / "settings.md").read_text()


def test_the_manual_names_no_other_setting():
    for page in [ROOT / "README.md", ROOT / "docker-compose.yml", *(ROOT / "docs").glob("*.md")]:
        assert set(re.findall(r"FACETWIRE_[A-Z_]*[A-Z]\b", page.read_text())) <= set(VARIABLES), (
            page
        )
