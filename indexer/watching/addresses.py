"""Keeping requests away from private addresses, whatever a link, a redirect or DNS says."""

import socket
from collections.abc import Collection
from ipaddress import IPv6Address, ip_address, ip_network
from typing import Any

import requests
from requests.adapters import HTTPAdapter
from urllib3.util import parse_url

from indexer.corpus.sources import SourceError

_GLOBAL_UNICAST = ip_network("2000::/3")
_NAT64 = ip_network("64:ff9b::/96")


class PrivateAddress(SourceError):
    pass


def is_public(address: str) -> bool:
    found = ip_address(address)
    if isinstance(found, IPv6Address):
        # Some IPv6 addresses only carry an IPv4 one.
        carried = found.ipv4_mapped or found.sixtofour
        carried = ip_address(found.packed[-4:]) if found in _NAT64 else carried  # type: ignore[assignment]
        return is_public(str(carried)) if carried else found in _GLOBAL_UNICAST and found.is_global
    return found.is_global and not found.is_multicast


def public_addresses(host: str, port: int) -> list[str]:
    """A host with even one private address is refused."""
    try:
        answers = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError) as error:
        raise requests.ConnectionError(error) from None
    addresses = list(dict.fromkeys(str(answer[4][0]) for answer in answers))
    if not all(map(is_public, addresses)):
        raise PrivateAddress(
            f"{host}:{port} has a private address, and was not named with --allow-host"
        )
    return addresses


class GuardedAdapter(HTTPAdapter):
    """Connects to the very address that it checked, so that a second look-up cannot differ."""

    def __init__(self, named_hosts: Collection[str]) -> None:
        super().__init__()
        self._named = named_hosts
        self._address: str | None = None

    def send(self, request: Any, *args: Any, **options: Any) -> requests.Response:
        url = parse_url(request.url)
        host, port = url.host or "", url.port or (443 if url.scheme == "https" else 80)
        request.headers["Host"] = url.netloc
        if host in self._named or f"{host}:{port}" in self._named:
            self._address = None
            return super().send(request, *args, **options)
        options["proxies"] = {}  # a proxy would look the name up again
        *others, last = public_addresses(host, port)[:4]
        for self._address in others:  # noqa: B020
            try:
                return super().send(request, *args, **options)
            except requests.ConnectionError:
                continue
        self._address = last
        return super().send(request, *args, **options)

    def build_connection_pool_key_attributes(self, request: Any, *args: Any, **options: Any) -> Any:
        where, pool = super().build_connection_pool_key_attributes(request, *args, **options)
        if self._address is None:
            return where, pool
        tls = {"server_hostname": where["host"]} if where["scheme"] == "https" else {}
        return {**where, "host": self._address}, {**pool, **tls}
