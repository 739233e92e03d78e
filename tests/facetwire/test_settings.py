import pytest

from facetwire.binding import Bind, BindError
from facetwire.settings import Settings, SettingsError


def load(tmp_path, toml="", **variables):
    (tmp_path / "config.toml").write_text(toml)
    environ = {f"FACETWIRE_{name}": value for name, value in variables.items()}
    return Settings.load({"FACETWIRE_CONFIG": str(tmp_path / "config.toml"), **environ})


def test_variables_override_the_file(tmp_path):
    toml = 'shards = 3\nreplicas = 0\nprivate = true\nhosts = ["a", "b"]\nresources = []'
    settings = load(tmp_path, toml, SHARDS="5", PRIVATE="", WIKIPEDIA="No")
    assert (settings.shards, settings.replicas, settings.private) == (5, 0, True)
    assert (settings.hosts, settings.resources) == (("a", "b"), ())
    assert settings.wikipedia is False and settings.extractors is None


def test_another_process_gets_the_same_settings(tmp_path):
    settings = load(tmp_path, "resources = []\nreplicas = 0", ES_URL="http://a:1, http://b:2")
    passed_on = {name.removeprefix("FACETWIRE_"): text for name, text in settings.environ().items()}
    assert load(tmp_path, **passed_on) == settings


@pytest.mark.parametrize(
    ("toml", "variables", "message"),
    [
        ("", {"SHARDS": "0"}, "FACETWIRE_SHARDS cannot be used"),
        ("", {"PRIVATE": "maybe"}, "FACETWIRE_PRIVATE cannot be used"),
        ("", {"ES_URL": "elastic:secret@host:9200"}, "must start with http"),
        ('method = "magic"', {}, "method in .*config.toml cannot be used"),
        ("privat = true", {}, "Did you mean private"),
        ("shards = ", {}, "cannot be read"),
    ],
)
def test_a_bad_setting_is_named(tmp_path, toml, variables, message):
    with pytest.raises(SettingsError, match=message) as raised:
        load(tmp_path, toml, **variables)
    assert "secret" not in str(raised.value)


def test_secrets_are_not_shown(tmp_path):
    settings = load(tmp_path, ES_URL="https://me:secret@host", ADMIN_PASSWORD="secret")
    assert "secret" not in repr(settings)


def test_a_bind_without_a_host_is_loopback():
    assert Bind.parse("8080") == Bind.parse(":8080") == ("127.0.0.1", 8080)
    assert str(Bind.parse("[::1]:80")) == "[::1]:80"
    for text in ("localhost", "host:99999", ""):
        with pytest.raises(BindError):
            Bind.parse(text)
