"""Errors whose message is fit to show a user as it is."""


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
