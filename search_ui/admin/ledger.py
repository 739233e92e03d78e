"""Sessions, failed log-ins and sent forms, in the engine since web workers keep no state."""

import hashlib
import time
from contextlib import suppress
from typing import Any, NamedTuple

from elasticsearch import BadRequestError, ConflictError, Elasticsearch, NotFoundError

from es_mappings.indices import FORMAT_VERSION, PREFIX
from search_ui.admin.access import Role

# No corpus's name starts with a hyphen. Deleting this index only logs everyone out.
INDEX = f"{PREFIX}.-admin"
_SETTINGS = {"number_of_shards": 1, "auto_expand_replicas": "0-1"}
_PROPERTIES: dict[str, dict[str, Any]] = {
    "expires": {"type": "long"},
    "failures": {"type": "long", "index": False},
    "location": {"type": "keyword", "index": False},
    "role": {"type": "keyword", "index": False},
    "seal": {"type": "keyword", "index": False},
}
_MAPPINGS = {
    "_meta": {"product": PREFIX, "kind": "admin", "format": FORMAT_VERSION},
    "dynamic": "strict",
    "properties": _PROPERTIES,
}
_COUNT_FAILURE = (
    "if (ctx._source.expires <= params.now) {"
    " ctx._source.failures = 0; ctx._source.expires = params.expires }"
    " ctx._source.failures += 1"
)
_CLAIM = (
    "if (ctx._source.expires > params.now) { ctx.op = 'noop' }"
    " else { ctx._source.location = null; ctx._source.expires = params.expires }"
)


class Failures(NamedTuple):
    number: int
    seconds_left: int  # until they are forgotten


class Ledger:
    def __init__(self, client: Elasticsearch) -> None:
        self._client = client

    def open_session(self, session: str, role: Role, seal: str, seconds: int) -> None:
        record = {"role": role, "seal": seal, "expires": _now() + seconds}
        self._make_index()
        self._client.index(index=INDEX, id=_id("session", session), document=record)
        self._client.delete_by_query(
            index=INDEX, query={"range": {"expires": {"lt": _now()}}}, conflicts="proceed"
        )

    def session(self, session: str) -> tuple[Role, str] | None:
        """The role and the seal of a session that has not ended."""
        record = self._get(_id("session", session))
        return (record["role"], record["seal"]) if record else None

    def close_session(self, session: str) -> None:
        with suppress(NotFoundError):
            self._client.delete(index=INDEX, id=_id("session", session))

    def failures(self, visitor: str) -> Failures:
        record = self._get(_id("failures", visitor))
        return (
            Failures(record["failures"], record["expires"] - _now()) if record else Failures(0, 0)
        )

    def add_failure(self, visitor: str, seconds: int) -> Failures:
        """Counted by the engine, so that workers which race lose none."""
        times = {"now": _now(), "expires": _now() + seconds}
        self._make_index()
        answer = self._client.update(
            index=INDEX,
            id=_id("failures", visitor),
            script={"source": _COUNT_FAILURE, "params": times},
            upsert={"failures": 1, "expires": times["expires"]},
            retry_on_conflict=100,
            source=True,
        )
        record = answer["get"]["_source"]
        return Failures(record["failures"], record["expires"] - _now())

    def claim_submission(self, submission: str, seconds: int) -> bool:
        """True for exactly one of the requests that send a form, until its record lapses."""
        record_id = _id("submission", submission)
        self._make_index()
        try:
            answer = self._client.update(
                index=INDEX,
                id=record_id,
                script={"source": _CLAIM, "params": {"now": _now(), "expires": _now() + seconds}},
                upsert={"expires": _now() + seconds},
            )
        except ConflictError:
            return False
        return bool(answer["result"] != "noop")

    def submission_result(self, submission: str) -> str | None:
        return (self._get(_id("submission", submission)) or {}).get("location")

    def finish_submission(self, submission: str, location: str | None) -> None:
        """Record where the form led. With no location, forget that it was sent."""
        changes = {"location": location} if location else {"expires": 0}
        self._client.update(index=INDEX, id=_id("submission", submission), doc=changes)

    def _get(self, record_id: str) -> dict[str, Any] | None:
        try:
            record: dict[str, Any] = self._client.get(index=INDEX, id=record_id)["_source"]
        except NotFoundError:
            return None
        return record if record["expires"] > _now() else None

    def _make_index(self) -> None:
        try:
            self._client.indices.put_mapping(index=INDEX, properties=_PROPERTIES)
        except NotFoundError:
            try:
                self._client.indices.create(index=INDEX, settings=_SETTINGS, mappings=_MAPPINGS)
            except BadRequestError as error:
                if error.error != "resource_already_exists_exception":
                    raise


def _id(kind: str, secret: str) -> str:
    """Hashed, so that neither the index nor a log of requests to it holds a usable session."""
    return f"{kind}-{hashlib.sha256(secret.encode(errors='replace')).hexdigest()}"


def _now() -> int:
    return int(time.time())
