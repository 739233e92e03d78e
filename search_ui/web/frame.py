"""What every page of the app shares: headers, static files, navigation and template filters."""

from pathlib import Path
from typing import NamedTuple

from flask import Blueprint, Response, current_app, request, url_for

from search_ui.searching import snippets, timeline
from search_ui.web.links import Links

_PACKAGE = Path(__file__).parent.parent

blueprint = Blueprint(
    "frame",
    __name__,
    root_path=str(_PACKAGE),
    template_folder="templates",
    static_folder="static",
    static_url_path="/static",
)

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}

# Facets combine into more addresses than a crawler could ever finish.
ROBOTS = """\
User-agent: *
Allow: {root}/article/
Allow: {root}/heading/
Disallow: {root}/*?
Disallow: {root}/api/
Disallow: {root}/export.
Disallow: {root}/pivot
Disallow: {root}/themes
"""


class NavLink(NamedTuple):
    label: str
    url: str
    current: bool


class Frame(NamedTuple):
    root: str
    home: str
    help: str
    static: str
    links: list[NavLink]


@blueprint.app_template_global()
def page_frame() -> Frame:
    root, corpus = request.script_root, request.args.get("corpus", "")[:64]
    within = Links(root, corpus)
    home = within.plain()
    links = [NavLink("News", home, request.blueprint == "site")]
    for label, endpoint in current_app.config.get("NAV_LINKS", ()):
        current = request.blueprint == endpoint.rpartition(".")[0]
        links.append(NavLink(label, url_for(endpoint, corpus=corpus or None), current))
    return Frame(root, home, within.plain("/help"), f"{root}/static/", links)


@blueprint.after_app_request
def add_headers(response: Response) -> Response:
    response.headers.update(HEADERS)
    return response


@blueprint.get("/robots.txt")
def robots() -> Response:
    return Response(ROBOTS.format(root=request.script_root), mimetype="text/plain")


@blueprint.app_template_filter()
def number(value: float) -> str:
    return f"{value:,}"


@blueprint.app_template_filter()
def figure(value: float) -> str:
    """A count, or a share as a percentage."""
    if isinstance(value, int):
        return number(value)
    return f"{value:.0%}" if value >= 0.1 or not value else f"{max(value, 0.001):.1%}"


@blueprint.app_template_filter()
def counted(value: int, noun: str = "article") -> str:
    return f"{value:,} {noun}{'' if value == 1 else 's'}"


blueprint.add_app_template_filter(snippets.as_html, "highlighted")
blueprint.add_app_template_filter(timeline.day_label, "day")
