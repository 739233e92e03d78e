"""Who may come in, and under which host names."""

import hashlib
import hmac
import ipaddress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal
from urllib.parse import urlsplit

Role = Literal["admin", "reader"]


@dataclass(frozen=True)
class Access:
    password: str | None = field(default=None, repr=False)
    token: str | None = field(default=None, repr=False)
    private: bool = False
    reader_password: str | None = field(default=None, repr=False)
    hosts: tuple[str, ...] = ()  # "*.example.org" covers its subdomains
    max_upload_mb: int = 500

    def secrets_of(self, role: Role) -> list[str]:
        if role == "admin":
            return [secret for secret in (self.password, self.token) if secret]
        return [self.reader_password] if self.private and self.reader_password else []

    @property
    def has_log_in(self) -> bool:
        return bool(self.secrets_of("admin") or self.secrets_of("reader"))

    def role_of(self, offered: str) -> Role | None:
        roles: tuple[Role, ...] = ("admin", "reader")
        matched = [role for role in roles for each in self.secrets_of(role) if same(offered, each)]
        return matched[0] if matched else None

    def seal(self, session: str, role: Role) -> str:
        """Ties a session to the secrets of its day, so that changing one ends it."""
        return sign(session, "\0".join([role, *self.secrets_of(role)]))

    @cached_property
    def realm(self) -> str:
        """Tells apart sites that share an engine. Too short and slow to help in guessing."""
        secrets = "\0".join(self.secrets_of("admin") + self.secrets_of("reader"))
        return hashlib.scrypt(_bytes(secrets), salt=b"realm", n=2**14, r=8, p=1, dklen=3).hex()

    def allows_host(self, host: str) -> bool:
        """An address is always allowed: only a name can be pointed at us by a stranger."""
        name = _host_name(host)
        if name == "localhost" or _is_address(name):
            return True
        allowed = [_host_name(each) for each in self.hosts]
        return bool(name) and any(
            name == each or (each.startswith("*.") and name.endswith(each[1:])) for each in allowed
        )


def sign(key: str, message: str) -> str:
    return hmac.new(_bytes(key), _bytes(message), "sha256").hexdigest()


def same(offered: str, expected: str) -> bool:
    """Compares in a time that tells nothing of either, not even its length."""
    return hmac.compare_digest(sign("same", offered), sign("same", expected))


def _bytes(text: str) -> bytes:
    return text.encode(errors="surrogatepass")


def _host_name(host: str) -> str:
    try:
        parts = urlsplit(host if "://" in host else f"//{host}")
    except ValueError:
        return ""
    return "" if parts.username is not None else (parts.hostname or "").rstrip(".")


def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True
