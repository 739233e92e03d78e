"""What a brief is for, which often goes unsaid: "a kettle that boils one cup" is a product."""

from typing import NamedTuple

from naming.embeddings import Vector
from naming.weights import chances


class Purpose(NamedTuple):
    """The chance of each, by multinomial logistic regression."""

    feature: float  # journalism that informs or entertains
    inquiry: float  # journalism that finds fault
    product: float


def brief_purpose(text: Vector) -> Purpose:
    return Purpose(*chances(text, "brief_purpose").tolist())
