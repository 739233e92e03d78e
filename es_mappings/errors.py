"""Errors whose message is fit to show a user as it is."""

from typing import Any


class FacetwireError(Exception):
    """Names the object, the cause and the remedy."""


class CorpusNameError(FacetwireError):
    """The text cannot be the name of a corpus."""


class CorpusNotFoundError(FacetwireError):
    """No corpus of this name has been published."""

    def __init__(self, corpus: str) -> None:
        super().__init__(
            f"There is no corpus named {corpus!r}. "
            f"Make it with: facetwire index --corpus {corpus} FILE"
        )


class FormatVersionError(FacetwireError):
    """The corpus was stored by a later release."""

    def __init__(self, corpus: str, version: int) -> None:
        super().__init__(
            f"The corpus {corpus!r} is stored in format {version}, which this release "
            "of Facetwire cannot read. Upgrade Facetwire."
        )


class CorpusBusyError(FacetwireError):
    """Another writer is working on the corpus."""


class InputError(FacetwireError):
    """The operation has nothing to work on."""


class EditError(FacetwireError):
    """The edit does not fit the tree."""


def describe_refusal(error: Any) -> str:
    """Words for the `error` of an engine's answer, or of one item in a bulk answer."""
    if not isinstance(error, dict):
        return f"{error or 'it gave no reason'}."
    if is_disk_full(error):
        return (
            "its disk is full, so it has made the indices read-only. "
            "Free some space; writing resumes by itself."
        )
    cause = (error.get("root_cause") or [error])[0]
    return f"{cause.get('reason') or cause.get('type')}."


def is_disk_full(refusal: object) -> bool:
    """Overload has the same status, 429, so only the words tell them apart."""
    return "flood-stage" in str(refusal)
