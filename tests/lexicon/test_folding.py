import pytest

from lexicon.folding import term_key, unaccented


@pytest.mark.parametrize(
    ("text", "plain"),
    [("Ærø", "Aero"), ("Łódź", "Lodz"), ("Straße", "Strasse"), ("Ǿ", "O"), ("東京", "東京")],
)
def test_accents_and_ligatures_are_folded(text, plain):
    assert unaccented(text) == plain
    assert term_key(text) == plain.lower()
