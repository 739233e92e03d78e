"""A client that suits Elasticsearch 8 and 9 and OpenSearch, and words for its failures."""

import re
from collections.abc import Sequence
from typing import Any
from urllib.parse import urlsplit

import orjson
from elastic_transport import HttpHeaders, Urllib3HttpNode
from elastic_transport._node import NodeApiResponse
from elasticsearch import (
    ApiError,
    AuthenticationException,
    AuthorizationException,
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
        access["ca_certs"] = str(settings.es_ca_file)
    try:
        return Elasticsearch(
            [_with_port(url) for url in urls],
            node_class=_PlainNode,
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
