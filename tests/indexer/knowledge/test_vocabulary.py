import gzip
import json

import pytest

from indexer.hierarchies.branches import hierarchy
from indexer.knowledge import KnowledgeSettings
from indexer.knowledge.errors import KnowledgeFileError
from indexer.knowledge.library import VocabularyChoices, import_files
from indexer.knowledge.vocabulary.reading import read_vocabulary
from indexer.terms import Term
from tests.indexer.knowledge.asking import expand, extract, resources

TREE = {"Food", "Food > Café", "Food > Grain", "Food > Grain > Wheat", "Metals"}
SKOS = "@prefix : <http://example.org/> . @prefix s: <http://www.w3.org/2004/02/skos/core#> .\n"
RETIRED = 'retired="2020-01-01T12:00:00+00:00"'
CONCEPTS = [
    ("1", "Food", None, False),
    ("2", "Café", "1", False),
    ("3", "Grain", "1", False),
    ("4", "Cereal", "3", True),
    ("5", "Wheat", "4", False),
    ("6", "Metals", None, False),
]


def iptc_json():
    concepts = [
        {"uri": f"http://example.org/{code}", "qcode": f"medtop:{code}"}
        | {"prefLabel": {"de": "Anders", "en-GB": label}}
        | ({"broader": [f"http://example.org/{parent}"]} if parent else {})
        | ({"retired": "2020-01-01T12:00:00+00:00"} if retired else {})
        for code, label, parent, retired in CONCEPTS
    ]
    return json.dumps({"conceptSet": concepts})


def iptc_xml():
    concepts = "".join(
        f'<concept><conceptId qcode="medtop:{code}" {RETIRED * retired}/>'
        f'<name xml:lang="en-GB">{label}</name>'
        + (f'<broader qcode="medtop:{parent}"/>' if parent else "")
        + "</concept>"
        for code, label, parent, retired in CONCEPTS
    )
    return (
        '<knowledgeItem xmlns="http://iptc.org/std/nar/2006-10-01/">'
        f"<conceptSet>{concepts}</conceptSet></knowledgeItem>"
    )


def rdf_xml():
    concepts = "".join(
        f'<s:Concept r:about="http://example.org/{code}"><s:prefLabel>{label}</s:prefLabel>'
        + (f'<s:broader r:resource="http://example.org/{parent}"/>' if parent else "")
        + f"<o:deprecated>{str(retired).lower()}</o:deprecated></s:Concept>"
        for code, label, parent, retired in CONCEPTS
    )
    return (
        '<?xml version="1.0"?>\n<r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#" '
        'xmlns:s="http://www.w3.org/2004/02/skos/core#" xmlns:o="http://www.w3.org/2002/07/owl#">'
        f"\n{concepts}</r:RDF>"
    )


def paths(folder, name, content):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    vocabulary = read_vocabulary(folder / name)
    entries = vocabulary.entries.values()
    return {" > ".join(step.label for step in vocabulary.path(entry)) for entry in entries}


FILES = {
    "arrows.txt": "# Trade\nFood > Café\nFood>Grain>Wheat\n\nMetals\n",
    "slashes.csv": "path\nFood/Café\nFood/Grain/Wheat\nMetals\n",
    "ragged.csv": "Food,Café\nFood,Grain,Wheat\nMetals\n",
    "outline.txt": "Food\n\tCafé\n\tGrain\n\t\tWheat\nMetals\n",
    "excel.CSV": "Our list;;\r\n;;\r\nLEVEL 1;Level 2;Level 3\r\nFood;Café;\r\n"
    "Food;Grain;Wheat\r\nMetals;;\r\n;;\r\n".encode("cp1252"),
    "unicode.txt": "Food\tCafé\r\nFood\tGrain\tWheat\r\nMetals\r\n".encode("utf-16"),
    "marked.csv": "\ufeffsep=;\nPath;Notes\nFood > Café;a, b\nFood > Grain > Wheat;\nMetals;",
    "tiers.tsv": "IDs\t\t\tTiers\nUnique ID\tParent\tName\tTier 1\tTier 2\tTier 3\n"
    "2\t1\tCafé\tFood\tCafé\t\n5\t3\tWheat\tFood\tGrain\tWheat\n6\t\tMetals\tMetals\t\t\n",
    "shuffled.csv": "Tier 2,Tier 3,Tier 1\nCafé,,Food\nGrain,Wheat,Food\n,,Metals",
    "parents.csv": "Term,Broader\nWheat,grain\nGrain,Food\nCafé,Food\nMetals,\n",
    "ids.csv": "id,name,parent_id,retired\n"
    + "".join(f"{code},{label},{up or ''},{gone}\n" for code, label, up, gone in CONCEPTS),
    "categories.csv": "category,term\nFood,Café\nFood > Grain,Wheat\n,Metals\n",
    "iptc.json.gz": gzip.compress(iptc_json().encode()),
    "iptc.xml": iptc_xml(),
    "skos.rdf": rdf_xml(),
    "skos.ttl": SKOS
    + ':f s:prefLabel "Food"@en, "Essen"@de; s:narrower :c, :g . :c s:prefLabel "Café"@en .'
    ':g s:prefLabel "Grain"@en-GB . :w s:prefLabel "Wheat"; s:broader :g .'
    ':m a s:Concept; s:prefLabel "Metals"@en . :x a s:Concept; s:prefLabel "Holz"@de .',
}


@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_same_tree_without_retired_concepts(tmp_path, name):
    assert paths(tmp_path, name, FILES[name]) == TREE


def test_a_term_list_keeps_its_commas_and_slashes(tmp_path):
    terms = ["Washington, D.C.", "HIV/AIDS", '"Quoted" words', "Name", "#MeToo"]
    assert paths(tmp_path, "terms.txt", "\n".join(terms)) == set(terms)


def test_namesakes_under_different_parents_stay_apart(tmp_path):
    assert paths(tmp_path, "a.csv", "A,Other\nB,Other") == {"A", "B", "A > Other", "B > Other"}


def test_a_loop_is_cut(tmp_path):
    assert paths(tmp_path, "a.csv", "term,parent\nA,B\nB,A\nC,C") == {"B", "B > A", "C"}


def test_collections_head_a_thesaurus_with_many_top_concepts(tmp_path):
    members = "".join(
        f':c{number} a s:Concept; s:prefLabel "Term {number}" . :g s:member :c{number} .'
        for number in range(40)
    )
    found = paths(tmp_path, "a.ttl", f'{SKOS}:g a s:Collection; s:prefLabel "Term 0" . {members}')
    assert found == {"Term 0", *(f"Term 0 > Term {number}" for number in range(1, 40))}


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", "\n", "no current concept"),
        ("a.ttl", SKOS + ":a s:prefLabel", "malformed"),
        ("a.xml", "<html><p>", "malformed"),
        ("a.json", "[1]", "conceptSet"),
        ("a.json", iptc_json()[:-9], "line 1"),
        ("a.csv", 'a,"b\nc,d', "unexpected end"),
        ("a.xlsx", b"PK\3\4", ".xlsx is not"),
        ("a.csv", bytes(range(256)), "not text"),
        ("a.txt.gz", gzip.compress(b"Wheat")[:-5], "ended"),
        ("a.txt", " > ".join(map(str, range(60))), "50 levels"),
    ],
    ids=range(10),
)
def test_a_bad_file_is_named_with_the_cause(tmp_path, name, content, cause):
    with pytest.raises(KnowledgeFileError, match=f"{name}.*{cause}"):
        paths(tmp_path, name, content)


def install(folder, text, lexicon=None, **choices):
    (folder / "beats.csv").write_text(text, "utf-8")
    settings = KnowledgeSettings(folder, lexicon)
    import_files([folder / "beats.csv"], settings, VocabularyChoices(**choices))
    return settings


def test_labels_and_synonyms_are_found_and_placed(tmp_path):
    settings = install(
        tmp_path,
        "path,synonyms\nOils > palm oil,palm olein|CPO\nOils > Oil,\nBodies > WHO,\n"
        "Shops > Marks & Spencer,\nMoney > Interest rates,",
    )
    text = "Marks and Spencer, who buy Palm Oil and CPO, fear the interest rate."
    found = extract(settings, "vocabulary", text)
    assert set(found) == {"Marks & Spencer", "Palm oil", "Interest rates"}
    assert found["Palm oil"].words == ("Palm Oil", "CPO")
    assert set(extract(settings, "vocabulary", "The WHO's head")) == {"WHO"}
    assert expand(settings, "vocabulary", "palm olein") == ["Oils > Palm oil", "palm olein", "CPO"]
    [[place]] = resources(settings)["vocabulary"].transform([found["Interest rates"].term])
    assert (place.relation, place.facet) == ("same", "Beats")


def test_by_meaning_an_article_settles_a_word_and_needs_no_label(tmp_path, lexicon):
    settings = install(
        tmp_path,
        "Sport,Squash\nSport,Football\nCooking,Vegetables,Squash\nDisasters,Earthquakes\n",
        lexicon,
        match="meaning",
    )

    def places(title, text):
        terms = [mention.term for mention in extract(settings, "vocabulary", text, title).values()]
        found = resources(settings)["vocabulary"].transform(terms)
        return {" > ".join(step.label for step in each[0].path) for each in found}

    soup = places("Autumn soup", "Roast the squash with onions and carrots, then stir the soup.")
    assert "Cooking > Vegetables > Squash" in soup and "Sport > Squash" not in soup
    tremor = "The quake, of magnitude seven, left rubble, and aftershocks slowed the rescue."
    assert places("Tremor flattens town", tremor) == {"Disasters > Earthquakes"}
    assert (
        places("Bank lifts rates", "Lenders hope to squash inflation with dearer loans.") == set()
    )
    assert expand(settings, "vocabulary", "squash") == []


def test_vocabularies_are_chosen_and_can_replace_the_topics(tmp_path, knowledge):
    (tmp_path / "My Beats.txt").write_text("Wheat")
    (tmp_path / "iptc.json").write_text(iptc_json())
    knowledge("import", tmp_path / "My Beats.txt", "--licence", "CC0")
    knowledge("import", tmp_path / "iptc.json", "--topics", "replace")
    listed = json.loads(knowledge("list", "--json").stdout)
    assert [(item["name"], item["licence"]) for item in listed][1] == ("my-beats", "CC0")
    assert KnowledgeSettings(tmp_path / "home").replaces_topics
    chosen = KnowledgeSettings(tmp_path / "home", vocabularies=("my-beats",))
    assert not chosen.replaces_topics
    assert expand(chosen, "vocabulary", "wheat") == ["Wheat"]
    assert resources(KnowledgeSettings(tmp_path / "home", vocabularies=("none",))) == {}
    with pytest.raises(KnowledgeFileError, match="'typo', which is not imported"):
        resources(KnowledgeSettings(tmp_path / "home", vocabularies=("typo",)))


def test_a_bad_file_leaves_the_installed_vocabulary(tmp_path):
    settings = install(tmp_path, "Wheat")
    with pytest.raises(KnowledgeFileError):
        install(tmp_path, "")
    assert expand(settings, "vocabulary", "wheat") == ["Wheat"]


def test_joining_the_topics_reuses_a_topic_of_the_same_name(tmp_path):
    topic = list(hierarchy("topics").values())[1]
    settings = install(tmp_path, f'Ours,"{topic.path[-1].label}",Zorbing', topics="join")
    [[place]] = resources(settings)["vocabulary"].transform([Term("subject", "zorbing", "zorbing")])
    assert (place.facet, place.path) == ("Topics", (*topic.path, ("zorbing", "Zorbing")))
    top = topic.path[0]
    settings = install(tmp_path, f'"Pastimes, {top.label}",Zorbing', topics="join")
    assert expand(settings, "vocabulary", "zorbing") == [f"{top.label} > Zorbing"]
