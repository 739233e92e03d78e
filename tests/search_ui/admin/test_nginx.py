"""The nginx set-up of docs/deployment.md, over HTTPS, in front of the real server."""

import re
import shutil
import signal
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest
import requests
from tenacity import Retrying, stop_after_delay, wait_fixed

from facetwire.binding import Bind
from search_ui.admin.visitor import COOKIE, MOST_FAILURES
from tests.conftest import engine_home
from tests.facetwire.test_authority import issue
from tests.facetwire.test_processes import facetwire

NGINX = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
HOST = "news.example.org"


def configuration(folder, port, site):
    manual = (Path(__file__).parents[3] / "docs" / "deployment.md").read_text()
    server = re.search(r"```nginx\n(.*?)```", manual, re.DOTALL)[1]
    for documented, here in {
        "listen 443": f"listen 127.0.0.1:{port}",
        f"/etc/ssl/{HOST}.pem": f"{folder}/tls/node.pem",
        f"/etc/ssl/private/{HOST}.key": f"{folder}/tls/node.key",
        "http://127.0.0.1:8000": site,
    }.items():
        assert documented in server
        server = server.replace(documented, here)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    return f"pid {folder}/pid; events {{}} http {{ access_log off; {scratch} {server} }}"


@pytest.fixture
def proxy(settings, places, password):
    """Gives a function that sends a request through nginx, under the site's name."""
    if not NGINX:
        pytest.skip("needs nginx")
    behind = replace(
        settings, corpus=places.name, admin_password=password, hosts=(HOST,), proxies=1
    )
    port = Bind().claimed().port
    with engine_home() as folder, facetwire("serve", "--bind", "0", settings=behind) as site:
        try:
            url = next(m[0] for line in site.stdout if (m := re.search(r"http://[\d.:]+", line)))
            (folder / "nginx.conf").write_text(configuration(folder, port, url))
            session = requests.Session()
            session.trust_env, session.verify = False, str(issue(folder / "tls", True) / "ca.pem")

            def send(method, path, headers=(), **options):
                address, headers = (
                    f"https://127.0.0.1:{port}{path}",
                    {"Host": HOST, **dict(headers)},
                )
                return session.request(
                    method, address, headers=headers, allow_redirects=False, **options
                )

            command = [NGINX, "-c", folder / "nginx.conf", "-e", "stderr", "-g", "daemon off;"]
            with subprocess.Popen(command) as nginx:
                try:
                    Retrying(stop=stop_after_delay(60), wait=wait_fixed(0.1))(
                        send, "GET", "/healthz"
                    )
                    yield send
                finally:
                    nginx.terminate()
        finally:
            site.send_signal(signal.SIGINT)


def test_the_documented_proxy(proxy, password, places):
    assert f"https://{HOST}/" in proxy("GET", "/feed.atom").text
    assert len(proxy("GET", "/export.jsonl").text.splitlines()) == 5
    assert proxy("GET", "/", {"Host": "other.example"}).status_code == 400

    csrf = re.search(r'name="csrf" value="(\w+)"', proxy("GET", "/login").text)[1]
    logged_in = proxy("POST", "/login", data={"csrf": csrf, "password": password})
    cookie = logged_in.headers["Set-Cookie"]
    assert logged_in.headers["Location"] == "/admin/" and COOKIE in cookie and "Secure" in cookie
    assert places.name in proxy("GET", "/admin/").text

    token = {"Authorization": f"Bearer {password}"}
    large = proxy(
        "POST", "/admin/upload", token, files={"file": bytes(3 << 20)}, data={"corpus": "?"}
    )
    assert large.status_code == 400 and "cannot name a corpus" in large.json()["error"]

    def guess(number):
        forged = {"Authorization": "Bearer wrong", "X-Forwarded-For": f"192.0.2.{number}"}
        return proxy("GET", "/admin/", forged).status_code

    assert [guess(n) for n in range(MOST_FAILURES + 1)] == [401] * MOST_FAILURES + [429]
