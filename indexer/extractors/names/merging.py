"""One entry for each thing: joining the spellings, short forms and acronyms of a name."""

import re
from collections import Counter, defaultdict
from functools import cached_property
from importlib.resources import files
from itertools import pairwise

from networkx.utils import UnionFind

from indexer.annotators.mentions import grammar
from indexer.annotators.mentions.evidence import Evidence
from indexer.annotators.mentions.parsing import Parser
from indexer.annotators.mentions.uses import LOCATIVE, POSSESSIVE, initials
from indexer.extractors.names.fragments import Fragments
from indexer.extractors.names.nationals import national_bodies
from indexer.extractors.names.people import Pairs, People, usual_title
from lexicon.folding import term_key
from lexicon.words import in_order

_DOMINANT = 0.7
_A_DEPARTMENT = "organisation", "departments"
_STEM = 7  # letters
_ALSO_CALLED = re.compile(
    r"(?:,? \(?(?:also |better |commonly )?known as (?:the )?| \((?=[A-Z]{2})|, or (?=[A-Z]{2}))"
    r"([A-Z]\w+(?: [A-Z]\w+)*)[,.) ]"
)
_HUMP = re.compile("(?<=[a-z]{4})(?=[A-Z])")
_VARIANTS = (
    ("isation", "ization"),
    ("centre", "center"),
    (" dept", " department"),
    (" bros", " brothers"),
    (" olympic games", " olympics"),
    ("united nations ", "un "),
    ("united states ", "us "),
)
_OPTIONAL_ENDINGS = """board group holdings system bank international corporation channel
    championship championships""".split()
_UNSAID = "group holdings bank international corporation university".split()
_SYNONYMS = [
    line.split(", ")
    for line in files(__package__).joinpath("data/synonyms.txt").read_text("utf-8").splitlines()
    if not line.startswith("#")
]
USUAL_NAMES = {term_key(names[0]): names[0] for names in _SYNONYMS}


def spelling(evidence: Evidence) -> str:
    """The usual spelling, where accents and proper capitals count for more than their absence."""
    return max(
        sorted(evidence.spellings),
        key=lambda name: evidence.spellings[name] * (1 if name.isascii() else 8),
    )


class Merger:
    """Groups the keys of names. Afterwards `ambiguous` holds the short forms of several things."""

    def __init__(self, evidence: dict[str, Evidence], parser: Parser) -> None:
        self.evidence, self.parser = evidence, parser
        self.fragments = Fragments(evidence, parser)
        self._mended = list(self._mend())
        self.names = {key: spelling(found) for key, found in sorted(evidence.items())}
        self.people = {key for key in self.names if self._personal(key)}
        self.ambiguous: set[str] = set()
        self._sets = UnionFind(self.names)

    def groups(self) -> list[list[str]]:
        """The keys of each thing, with the one that names it best first."""
        for pairs in (
            self._mended.__iter__,
            People(self.people, self.evidence, self.parser).same,
            self._same_words,
            self._longer_forms,
            self._listed_synonyms,
            self._synonyms,
            self._short_forms,
            self._national_forms,
        ):
            for one, other in list(pairs()):
                if not any(map(self.parser.gazetteer.famous, (one, other))):
                    self._sets.union(one, other)
        return sorted(
            sorted(keys, key=self._fitness, reverse=True) for keys in self._sets.to_sets()
        )

    def _mend(self) -> Pairs:
        """Move the evidence on each piece of a name to the whole."""
        for key, found in sorted(self.evidence.items()):
            if whole := self.fragments.whole_name(found):
                found.spellings = Counter({whole: found.articles})
                self.evidence.setdefault(self.parser.key(whole), Evidence()).update(found)
                del self.evidence[key]
                yield key, self.parser.key(whole)

    def _articles(self, key: str) -> int:
        return self.evidence[key].articles if key in self.evidence else 0

    def _fitness(self, key: str) -> tuple[bool, bool, bool, int, str]:
        full = " " in self.names.get(key, key)
        return key in USUAL_NAMES, key in self.names, full, self._articles(key), key

    def _personal(self, key: str) -> bool:
        found = self.evidence[key]
        titled = " " in key and found.titled * 4 > found.articles
        return titled or not found.is_company and self.parser.looks_personal(self.names[key])

    def _same_words(self) -> Pairs:
        """Department of Justice, Justice Department and US Justice Department."""
        first_with: dict[str, str] = {}
        for key, name in self.names.items():
            if key not in self.people:
                yield first_with.setdefault(self._signature(name), key), key

    def _signature(self, name: str) -> str:
        # PaineWebber is Paine Webber, and Wal-Mart is Walmart.
        key = self.parser.key(
            _HUMP.sub(" ", name) if "-" not in name or " " in name else name.replace("-", "")
        )
        for variant, plain in _VARIANTS:
            key = key.replace(variant, plain)
        words = [word for word in key.split() if word not in ("of", "the", "for", "and")]
        if len(words) < 2:
            return key
        if grammar.head(name) == ("event", "storms"):
            return f"storm {words[-1]}"  # A hurricane weakens to a tropical storm.
        last = name.split()[-1]
        vague = last in grammar.GENERIC_HEADS or self.parser.common(last)
        if words[0] in ("us", "un") and (len(words) > 2 or (grammar.is_head(last) and not vague)):
            del words[0]
        portfolio = [word for word in words if word != "department"]
        if len(portfolio) > 1 and grammar.head(" ".join(portfolio)) == _A_DEPARTMENT:
            words = portfolio  # Homeland Security needs no "Department".
        # But Miami University is not the University of Miami.
        towns = (self.parser.gazetteer.country_named(word) for word in words)
        college = "university" in words and "united states" not in towns
        if college or "department" in words or "ministry" in words:
            words.sort()
        if len(words) > 3:  # Long names are misremembered: Agriculture for Agricultural.
            words[:-1] = (word[:_STEM] for word in words[:-1])
        if len(words) > 2 and words[-1] in _OPTIONAL_ENDINGS:
            words.pop()
        if (
            len(words) > 2
            and name.split()[0].isupper()
            and grammar.head_kind(" ".join(words[1:])) == "event"
        ):
            del words[0]  # Its sponsor or its organiser.
        return " ".join(words).removesuffix("s" * (len(words) > 1))

    def _longer_forms(self) -> Pairs:
        """ANZ and ANZ Bank; Sainsbury's and Sainsburys."""
        for key, name in self.names.items():
            first, _, last = key.partition(" ")
            short = self.evidence.get(first if last else key.removesuffix("s"))
            if (
                not short
                or short.titled
                or key in self.people
                or self.parser.ordinary(name.split()[0])
            ):
                continue
            found = self.evidence[key]
            if not last and key.endswith("s") and short.share(after=POSSESSIVE) > 0.8:
                yield key, key[:-1]
            named = last in _UNSAID and short.share(LOCATIVE) < 0.1  # Oxford is also a town.
            named |= found.company > 0 and short.company > 0 and name.split()[0].isupper()
            alike = last and key.count(" ") == 1 and found.articles * 4 >= short.articles
            unclaimed = self._claims.get(first, {}).keys() <= {key}
            # Yale is the university, however often it is short for its law school.
            if named and (alike and unclaimed or last == "university"):
                yield key, first

    def _listed_synonyms(self) -> Pairs:
        for names in _SYNONYMS:
            keys = [self.parser.key(name) for name in names]
            used = [self.names[key] for key in keys if key in self.names]
            # A lone "Isis" may be a river.
            if len(used) > 1 or set(used) & set(names):
                yield from pairwise(keys)

    def _synonyms(self) -> Pairs:
        meanings = defaultdict(list)
        for synonyms in self.parser.english.organisations:
            keys = [key for key in map(self.parser.key, synonyms) if key in self.names]
            for key in keys:
                meanings[key].append(keys)
        for key, (keys, *others) in meanings.items():
            if not others and not self.parser.common(self.names[key]):
                yield from (
                    (key, other) for other in keys if len(meanings[other]) == 1 and " " in other
                )
        parties = grammar.kinds("organisation")["political-parties"].listed("local_heads")
        creeds = self.parser.english.peoples.difference(parties)
        for key, name in self.names.items():
            if key.endswith(" party") and key.count(" ") == 1:  # Republicans, Democrats, Labour
                stem = key.split()[0].removesuffix("ic")
                # One "Islamist Party" is not every Islamist.
                if self._articles(key) > 1 or stem.title() not in creeds:
                    yield from ((key, form) for form in (stem + "s", stem) if form in self.names)
            found = (_ALSO_CALLED.match(setting.after) for setting in self.evidence[key].settings)
            for alias, count in Counter(match[1] for match in found if match).items():
                other = self.parser.key(alias)
                spelt_out = alias.isupper() and alias[0] == name[0] or not alias.isupper()
                sure = count > 1 or _abbreviates(alias, name)
                if sure and spelt_out and other in self.names and not self._claimed(other):
                    yield key, other

    def _claimed(self, short: str) -> bool:
        return len(self._claims.get(short, ())) > 1

    @cached_property
    def _claims(self) -> dict[str, Counter[str]]:
        """For each short form, the articles in which it stood for each full name."""
        claims: dict[str, Counter[str]] = defaultdict(Counter)
        for key, found in self.evidence.items():
            for short, count in found.short_forms.items():
                claims[self.parser.key(short)][key] += count
            first, _, rest = self.names[key].partition(" of ")
            if (
                rest
                and " " not in first
                and not self.parser.common(first)
                and not grammar.is_head(first)
            ):
                claims[self.parser.key(first)][key] += 5 * found.articles  # "the House"
            if key in self.people and found.titled:
                claims[key.split()[-1]][key] += 1
        return claims

    def _short_forms(self) -> Pairs:
        pieces = dict(self._mended)
        # Which key stands for a set in the union-find depends on hash order.
        best = {key: max(keys, key=self._fitness) for keys in self._sets.to_sets() for key in keys}
        for short, claims in sorted(self._claims.items()):
            if short in pieces:
                continue
            bare = self.evidence.get(short, Evidence())
            titled = bare.titled * 4 > bare.articles
            title = usual_title(bare)
            weights: Counter[str] = Counter()
            for full, count in sorted(claims.items()):
                surname = full in self.people and full.endswith(short)
                if (surname or not titled) and not _other_sex(bare, self.evidence[full]):
                    same_title = bool(title) and title == usual_title(self.evidence[full])
                    weights[best[full]] += count * (5 if same_title else 1)
            if not weights:
                continue
            full, weight = weights.most_common(1)[0]
            company = any(self.evidence[key].company for key in claims if best[key] == full)
            town = short in self.parser.gazetteer.names and not company
            town &= full not in self.people or bare.share(LOCATIVE) >= 0.2
            if not titled and (town or weight * 5 < bare.articles):
                continue  # It is a name in its own right.
            # One Max Roberts does not make every Roberts his, and least of all Roberts Ltd.
            # Headlines prove nothing, as they leave out given names.
            alone = bare.articles - bare.headlines * (not self.parser.ordinary(short.title()))
            rarer = max(self._articles(full), weight) * 2 <= alone
            if (full in self.people or len(short) < 3) and (
                bare.is_company or rarer and not titled
            ):
                self.ambiguous.update([short] * (not bare.company))
                continue
            given = short.title() in self.parser.given_names and not titled
            if weight >= _DOMINANT * weights.total() and not (
                given and min(weight, bare.articles) < 3
            ):
                yield short, full
            elif " " not in short or full not in self.people:
                self.ambiguous.add(short)

    def _national_forms(self) -> Pairs:
        for key, several, forms in national_bodies(self.evidence, self.parser):
            self.ambiguous.update([key] * several)
            yield from ((key, form) for form in forms)


def _abbreviates(acronym: str, name: str) -> bool:
    """An acronym may skip a word: CMS, for the Centers for Medicare and Medicaid Services."""
    return len(acronym) > 2 and in_order(acronym, initials(name)[1])


def _other_sex(bare: Evidence, full: Evidence) -> bool:
    """Whether "Mr Trump" is being claimed for somebody whom articles call "Ms Trump"."""
    return bare.courtesy * full.courtesy < 0
