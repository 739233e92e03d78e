"""Where a server listens."""

import socket
from typing import NamedTuple, Self
from urllib.parse import urlsplit

from es_mappings.errors import FacetwireError


class BindError(FacetwireError):
    """The site cannot listen there."""


class Bind(NamedTuple):
    host: str = "127.0.0.1"
    port: int = 0  # any that is free

    @classmethod
    def parse(cls, text: str) -> Self:
        """From HOST:PORT. A port alone is on loopback."""
        try:
            parts = urlsplit(f"//:{text}" if text.isdigit() else f"//{text}")
            if parts.port is not None:
                return cls(parts.hostname or cls().host, parts.port)
        except ValueError:
            pass
        raise BindError(f"{text!r} is not HOST:PORT, such as 127.0.0.1:8000.")

    def claimed(self) -> Self:
        """The same with a real port, having checked that it is free."""
        family = socket.AF_INET6 if ":" in self.host else socket.AF_INET
        try:
            with socket.create_server(self, family=family) as probe:
                return self._replace(port=probe.getsockname()[1])
        except OSError as error:
            cause = str(error.strerror).partition(" (")[0]
            raise BindError(f"Cannot listen on {self}: {cause}. Try another --bind.") from error

    def or_any_port(self) -> Self:
        try:
            return self.claimed()
        except BindError:
            return self._replace(port=0).claimed()

    @property
    def url(self) -> str:
        local = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.host, self.host)
        return f"http://{self._replace(host=local)}/"

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"
