"""Names for a series, podcast, newsletter or product. `naming.namer.Namer` is the way in."""

from lexicon import Lexicon


def prepare(lexicon: Lexicon) -> None:
    """Download and compile all that naming needs, so that its first use is quick."""
    from naming.embeddings import Embeddings
    from naming.language.dictionary import Dictionary
    from naming.phrases import PhraseBook

    dictionary = Dictionary(lexicon)
    PhraseBook(lexicon, dictionary, Embeddings(lexicon, dictionary))
