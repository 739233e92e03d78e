"""Which terms set some documents apart from the rest of their corpus."""

from collections.abc import Mapping

from discovery.shifts import SIGNIFICANT, log_likelihood_ratio


def distinctive(
    subset_counts: Mapping[str, int],
    subset_size: int,
    corpus_counts: Mapping[str, int],
    corpus_size: int,
    limit: int,
) -> list[str]:
    """Terms significantly commoner in the subset than outside it, strongest first."""
    rest_size = corpus_size - subset_size
    if subset_size <= 0 or rest_size <= 0:
        return []
    scored = []
    for term, inside in subset_counts.items():
        # The corpus's counts may be a moment older than the subset's.
        outside = min(max(corpus_counts.get(term, 0) - inside, 0), rest_size)
        if inside / subset_size > outside / rest_size:
            score = log_likelihood_ratio(inside, subset_size, outside, rest_size)
            if score >= SIGNIFICANT:
                scored.append((-score, term))
    return [term for _, term in sorted(scored)[:limit]]
