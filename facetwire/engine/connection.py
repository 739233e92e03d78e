"""A client that suits Elasticsearch 8 and 9 and OpenSearch, and words for its failures."""

import re
import ssl
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import orjson
from elastic_transport import HttpHeaders, NodeConfig, Urllib3HttpNode
from elastic_transport._node import NodeApiResponse
from elastic_transport.client_utils import url_to_node_config
from elasticsearch import (
    ApiError,
    AuthenticationException,
    AuthorizationException,
    ConnectionError,
    ConnectionTimeout,
    Elasticsearch,
    JsonSerializer,
    SerializationError,
    SSLError,
    TransportError,
)

from es_mappings.errors import describe_refusal
from facetwire.settings import Settings, SettingsError

ENGINE_ERRORS = (ApiError, TransportError)
_VENDOR_TYPE = re.compile(r"vnd\.elasticsearch\+([\w-]+); compatible-with=\d+")


class Endpoint(NamedTuple):
    """A node, and the API key that it wants."""

    url: str
    key: str

    @property
    def headers(self) -> dict[str, str]:
        return {"Authorization": f"ApiKey {self.key}"}


class _PlainNode(Urllib3HttpNode):
    """OpenSearch and Elasticsearch 8 refuse client 9's media types, but all take plain JSON."""

    def perform_request(  # type: ignore[override]
        self, method: str, target: str, *, headers: HttpHeaders, **options: Any
    ) -> NodeApiResponse:
        plain = HttpHeaders({name: _VENDOR_TYPE.sub(r"\1", headers[name]) for name in headers})
        response = super().perform_request(method, target, headers=plain, **options)
        if response.meta.status < 500 and response.meta.mimetype == "text/html":
            raise SerializationError(f"it answered {response.meta.status} with a web page")
        response.meta.headers["x-elastic-product"] = "Elasticsearch"
        return response


class _FastJson(JsonSerializer):
    def json_dumps(self, data: Any) -> bytes:
        return orjson.dumps(data, default=self.default)

    def json_loads(self, data: bytes) -> Any:
        return orjson.loads(data)


def connect(urls: Sequence[str], settings: Settings | None = None) -> Elasticsearch:
    """A client of these nodes, with the credentials in `settings`. Nothing is sent yet."""
    access: dict[str, Any] = {}
    if settings and settings.es_api_key:
        access["api_key"] = settings.es_api_key
    elif settings and settings.es_password:
        access["basic_auth"] = (settings.es_username, settings.es_password)
    if settings and settings.es_ca_file:
        access["ssl_context"] = _trusting(settings.es_ca_file)
    return _client(urls, _PlainNode, **access)


def connect_to(endpoint: Endpoint) -> Elasticsearch:
    return _client([endpoint.url], _PlainNode, headers=endpoint.headers)


def follow(first: Endpoint, locate: Callable[[], Endpoint | None]) -> Elasticsearch:
    """A client of one node that may move. `locate` is asked before each request."""

    class MovingNode(_PlainNode):
        def __init__(self, config: NodeConfig) -> None:
            super().__init__(config)
            self._nodes: dict[str, _PlainNode] = {}

        def perform_request(  # type: ignore[override]
            self, method: str, target: str, *, headers: HttpHeaders, **options: Any
        ) -> NodeApiResponse:
            endpoint = locate()
            if endpoint is None:
                raise ConnectionError("The local engine is not running.")
            if endpoint.url not in self._nodes:
                self._nodes[endpoint.url] = _PlainNode(url_to_node_config(endpoint.url))
            headers = HttpHeaders({**headers, **endpoint.headers})
            return self._nodes[endpoint.url].perform_request(
                method, target, headers=headers, **options
            )

    return _client([first.url], MovingNode)


def _trusting(authority: Path) -> ssl.SSLContext:
    try:
        context = ssl.create_default_context(cafile=authority)
    except OSError as error:
        raise SettingsError(f"FACETWIRE_ES_CA_FILE cannot be used: {authority}: {error}") from None
    # From 3.13 Python wants a key usage extension, which authorities that Elasticsearch 8
    # generated before April 2025 lack. The chain and the host name are still verified.
    context.verify_flags &= ~ssl.VERIFY_X509_STRICT
    return context


def _client(urls: Sequence[str], node_class: type[_PlainNode], **access: Any) -> Elasticsearch:
    try:
        return Elasticsearch(
            [_with_port(url) for url in urls],
            node_class=node_class,
            serializers={"application/json": _FastJson()},
            request_timeout=120,
            **access,
        )
    except ValueError as error:
        raise SettingsError(f"FACETWIRE_ES_URL and its settings cannot be used: {error}") from None


def _with_port(url: str) -> str:
    """The client demands a port, which hosted clusters leave out of their URLs."""
    parts = urlsplit(url)
    if parts.port:
        return url
    port = 443 if parts.scheme == "https" else 80
    return parts._replace(netloc=f"{parts.netloc}:{port}").geturl()


def address(client: Elasticsearch) -> str:
    """Where the client points, without credentials."""
    return ", ".join(node.base_url for node in client.transport.node_pool.all())


def explain(error: ApiError | TransportError, client: Elasticsearch) -> str:
    engine = f"The engine at {address(client)}"
    if isinstance(error, AuthenticationException):
        return (
            f"{engine} refused the log-in. Set FACETWIRE_ES_API_KEY, "
            "or FACETWIRE_ES_USERNAME and FACETWIRE_ES_PASSWORD."
        )
    if isinstance(error, ApiError):
        cause = describe_refusal(error.body.get("error") if isinstance(error.body, dict) else None)
        denied = isinstance(error, AuthorizationException) and "security" in error.message
        remedy = " The user needs `monitor`, and `all` on the indices facetwire.*" if denied else ""
        return f"{engine} refused a request ({error.status_code}): {cause}{remedy}"
    if isinstance(error, SSLError):
        return (
            f"{engine} could not be reached securely: {error.message}. "
            "Check the URL's scheme, and name the cluster's authority in FACETWIRE_ES_CA_FILE."
        )
    if isinstance(error, SerializationError):
        return (
            f"Could not exchange JSON with the engine at {address(client)}: "
            f"{str(error.message)[:200]}. Check FACETWIRE_ES_URL and the command's arguments."
        )
    if isinstance(error, ConnectionTimeout):
        return f"{engine} did not answer in time. Check its load, then run the command again."
    return (
        f"{engine} cannot be reached. Check that it is running and that "
        "FACETWIRE_ES_URL, if you set it, is right. Then run the command again."
    )
