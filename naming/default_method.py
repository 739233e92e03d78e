"""The default method: phrases and coinages for the whole brief, ranked by a fitted model."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache

from lexicon import Lexicon
from naming import ranker, scoring, seeds
from naming.affixes import TEMPLATE_WORDS
from naming.brief import Brief, BriefReader
from naming.embeddings import Embeddings
from naming.language.dictionary import Dictionary
from naming.phrases import PhraseBook
from naming.pronounceability import pronounceability
from naming.records import Background, Candidate, Numbers, Scores
from naming.request import Request
from naming.styles import makers
from naming.styles.context import PATTERNS, TEMPLATES, Context, Draft
from naming.text import checked_segments
from naming.tone import word_tone
from naming.weights import fitted

# Names of a lower expected grade are left out, except to make up the shortest list.
_LOWEST_RELEVANCE = 0.55
_SHORTEST_LIST = 5
_LOWEST_FOR_TASTE = 0.2  # An editor may favour names that the ranker thinks less of.
_NEWS_KEYWORDS = 4
_NEWS_PHRASES = 4
# What a name keeps of its appeal for each word, and for the style, that a name above it has too.
_SAME_WORD, _SAME_STYLE = 0.9, 0.995


class DefaultMethod:
    def __init__(self, lexicon: Lexicon, dictionary: Dictionary) -> None:
        self._lexicon, self._dictionary = lexicon, dictionary
        self.read = lru_cache(256)(self._read)
        self._is_harmless = lru_cache(20_000)(self._judge_word)

    @property
    def weights(self) -> Scores:
        return fitted("appeal")

    def is_sober(self, request: Request) -> bool:
        return self.read(request.text, request.kind).tone.is_sober

    def candidates(self, request: Request, news: Background) -> Iterator[Candidate]:
        """The most relevant first."""
        context = self.context(request, news)
        drafts = self.drafts(request, context)
        grades = ranker.relevance(drafts, context).tolist() if drafts else []
        ranked = sorted(zip(grades, drafts, strict=True), key=lambda pair: -pair[0])
        wants_all = request.is_narrowed or request.count > Request.count
        lowest = _LOWEST_FOR_TASTE if request.likes or request.choices else _LOWEST_RELEVANCE
        kept = 0
        for grade, draft in ranked:
            if grade < lowest and kept >= _SHORTEST_LIST and not wants_all:
                return
            if not self._adds_harm(draft, request):
                kept += draft.pattern not in TEMPLATES
                yield as_candidate(draft, grade)

    def context(self, request: Request, news: Background) -> Context:
        dictionary, brief = self._dictionary, self.read(request.text, request.kind)
        wanted = list(request.included)
        if request.similar:
            words = set(checked_segments(request.similar)) - TEMPLATE_WORDS - dictionary.stop_words
            wanted += sorted(word for word in words if word in dictionary.words)
        keywords = list(brief.keywords)[:_NEWS_KEYWORDS]
        terms = news.terms(keywords) if keywords and not brief.tone.is_sober else ()
        # A capital after the first letter marks a name, and no name is brought in.
        common = [term.lower() for term in terms if term[1:].islower()]
        common = [term for term in common if all(w in dictionary.words for w in term.split())]
        singles = [w for w in map(dictionary.singular, common) if w in self.embeddings]
        found = seeds.gather(brief, wanted, singles, dictionary, self.book, self._is_harmless)
        usable = [seed for seed in found if seed.word not in request.avoided]
        phrases = [term for term in common if " " in term][:_NEWS_PHRASES]
        return Context(brief, usable, phrases, dictionary, self.book)

    @staticmethod
    def drafts(request: Request, context: Context) -> list[Draft]:
        """One for each spelling: a phrase counts as its best field's."""
        found: dict[str, Draft] = {}
        for style, make in makers(context.brief.tone).items():
            if not request.styles or style in request.styles:
                for draft in make(context):
                    found.setdefault("".join(draft.parts), draft)
        return list(found.values())

    def scores(self, candidates: Sequence[Candidate]) -> list[Scores]:
        return [self._score(candidate) for candidate in candidates]

    def repeatable(self, candidate: Candidate) -> set[str]:
        return set(candidate.words) - self._dictionary.stop_words

    @staticmethod
    def discount(shared: Numbers, parts: Numbers, same_style: Numbers) -> Numbers:
        """Gentler than the paper's, for a good word is worth two or three names."""
        return _SAME_WORD**shared * _SAME_STYLE**same_style

    def _adds_harm(self, draft: Draft, request: Request) -> bool:
        """Whether it holds or spells a harmful word that neither the editor nor the book wrote."""
        dictionary = self._dictionary
        if draft.name in self.book.listings:
            return False
        spelt = ["".join(draft.parts), *draft.parts, *draft.words]
        if " " not in draft.name:
            spelt += scoring.meaningful_split(spelt[0], dictionary)
        own = {*request.own_words, *self.read(request.text, request.kind).keywords}
        return not all(
            word in own or word not in dictionary.words or self._is_harmless(word) for word in spelt
        )

    def _judge_word(self, word: str) -> bool:
        if word in self.book.words or word in TEMPLATE_WORDS:
            return True
        tone = word_tone(self.book.vector(word))
        return tone == "ordinary" and word not in self._dictionary.unpleasant

    def _score(self, candidate: Candidate) -> Scores:
        dictionary, segments = self._dictionary, candidate.segments
        sayable = sum(len(word) * pronounceability(word, dictionary) for word in segments)
        # A saying is in use, whether or not the word lists know it.
        is_saying = candidate.style == "metaphor"
        scores = {
            "readability": scoring.readability(candidate, dictionary),
            "pronounceability": sayable / len(candidate.letters),
            "memorability": scoring.memorability(segments, dictionary),
            "uniqueness": scoring.novelty(segments, dictionary, is_saying),
        }
        if candidate.relevance is not None:
            scores |= {
                "relevance": candidate.relevance,
                "clarity": candidate.clarity,
                "flair": candidate.flair,
            }
        return scores

    def _read(self, text: str, kind: str | None) -> Brief:
        return BriefReader(self._dictionary, self.embeddings, self.book).read(text, kind)

    @cached_property
    def embeddings(self) -> Embeddings:
        return Embeddings(self._lexicon, self._dictionary)

    @cached_property
    def book(self) -> PhraseBook:
        return PhraseBook(self._lexicon, self._dictionary, self.embeddings)


def as_candidate(draft: Draft, relevance: float) -> Candidate:
    return Candidate(
        draft.name,
        PATTERNS[draft.pattern],
        draft.parts,
        draft.words,
        relevance,
        draft.clarity,
        draft.flair,
        draft.note,
        draft.pattern in TEMPLATES,
    )
