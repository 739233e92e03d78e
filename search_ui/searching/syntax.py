"""The grammar of the search box. Every text means something: a stray operator is left out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from lark import Lark, Token, Transformer, v_args
from lark.lexer import Lexer

from es_mappings.phrases import EMOJI
from search_ui.searching.state import SearchError

# Each word is up to five clauses, and OpenSearch allows 1,024 in a query.
MAX_WORDS = 150
MAX_DEPTH = 16  # Elasticsearch nests 30 Boolean queries at most
FIELDS = ("title", "author", "source")

Clause = dict[str, Any]

# As at Nexis, OR binds most tightly, then proximity, then AND.
_GRAMMAR = """
?start: every
?every: near (_AND? near)*
?near: either (NEAR either)*
?either: unary (_OR unary)*
?unary: WORD -> word | PHRASE -> phrase | _OPEN every _CLOSE
      | _NOT unary -> without | FIELD unary -> within
%declare WORD PHRASE FIELD NEAR _AND _OR _NOT _OPEN _CLOSE
"""

WORD = re.compile(r"[^\W_]+")
_SEARCHABLE = re.compile(rf"[^\W_]|[{EMOJI}]")
QUOTES = '"“”„«»'
_END = rf"(?![^\s(){QUOTES}])"
_TOKEN = re.compile(
    rf"[{QUOTES}](?P<PHRASE>[^{QUOTES}]*)[{QUOTES}]"
    rf"|(?P<_OPEN>\()|(?P<_CLOSE>\))|(?P<_AND>AND{_END})|(?P<_OR>(?:OR|\|\|?){_END})"
    rf"|(?P<_NOT>NOT{_END}|(?<![^\s(:,;])[-−–](?=[\w({QUOTES}]))"
    rf"|(?P<NEAR>(?i:w|near|pre)/0*[1-9][0-9]{{0,3}}{_END})"
    rf"|(?P<FIELD>(?i:{'|'.join(FIELDS)})):(?=\S)"
    rf"|(?P<WORD>(?:[^\s{QUOTES}(),;—…]|(?<=\d),(?=\d))+)"  # "1,000" is one word
)
_EDGES = re.compile(r"^['‘’.!?:\[\]{}<>/\\\-–]+|['‘’!?:\[\]{}<>/\\\-–]+$|(?<=\w\w)['’]?\.+$")
_OPERANDS = ("WORD", "PHRASE")
_INFIX = ("_AND", "_OR", "NEAR")


@dataclass(frozen=True)
class Words:
    """A word, or words that must stand together."""

    text: str
    quoted: bool = False
    field: str = ""


@dataclass(frozen=True)
class Not:
    part: "Node"


@dataclass(frozen=True)
class And:
    parts: tuple["Node", ...]


@dataclass(frozen=True)
class Or:
    parts: tuple["Node", ...]


@dataclass(frozen=True)
class Near:
    left: "Node"
    right: "Node"
    distance: int  # 1 for neighbours
    ordered: bool


Node = Words | Not | And | Or | Near


@dataclass(frozen=True)
class Parsed:
    tree: Node | None  # None if the text holds no word
    strict: bool  # whether it used an operator


def parse(q: str) -> Parsed:
    if len(WORD.findall(q)) > MAX_WORDS:
        raise SearchError(f"The search is too long: use up to {MAX_WORDS} words.")
    tokens = _without_strays(list(_tokens(q)))
    if not tokens:  # A lone OR may be Oregon.
        tokens = [Token("WORD", word) for word in WORD.findall(q)]
    if not tokens:
        return Parsed(None, strict=False)
    tree: Node = _parser().parse(tokens)  # type: ignore[assignment]
    # Brackets alone group nothing, and are common in pasted headlines.
    strict = any(t.type not in ("WORD", "_OPEN", "_CLOSE") or "*" in t for t in tokens)
    return Parsed(tree, strict)


def wanted(node: Node | None, negated: bool = False) -> Iterator[Words]:
    """The words whose presence counts for an article, in the order typed."""
    if isinstance(node, Words) and not negated:
        yield node
    for part in _parts(node):
        yield from wanted(part, negated != isinstance(node, Not))


def spell(node: Node, inside: bool = False) -> str:
    """The query with every operator and bracket written out. `parse` reads it back."""
    match node:
        case Words(text, quoted, field):
            quoted = quoted or text in ("AND", "OR", "NOT")
            return (f"{field}:" if field else "") + (f'"{text}"' if quoted else text)
        case Not(part):
            return f"NOT {spell(part, True)}"
        case Near(_, _, distance, ordered):
            operator = f"{'pre' if ordered else 'w'}/{distance}"
        case _:
            operator = "AND" if isinstance(node, And) else "OR"
    text = f" {operator} ".join(spell(part, True) for part in _parts(node))
    return f"({text})" if inside else text


def _parts(node: Node | None) -> tuple[Node, ...]:
    match node:
        case And(parts) | Or(parts):
            return parts
        case Not(part):
            return (part,)
        case Near(left, right):
            return left, right
    return ()


def _tokens(q: str) -> Iterator[Token]:
    for match in _TOKEN.finditer(q):
        kind = str(match.lastgroup)
        text = _EDGES.sub("", match[kind]) if kind == "WORD" else match[kind].strip()
        if _SEARCHABLE.search(text) or kind not in _OPERANDS:
            yield Token(kind, text)


def _without_strays(tokens: list[Token]) -> list[Token]:
    """Without unpaired or empty brackets, and operators that lack an operand."""
    opened: list[int] = []
    unpaired = set()
    for place, token in enumerate(tokens):
        if token.type == "_OPEN":
            opened.append(place)
        elif token.type == "_CLOSE" and opened:
            opened.pop()
        elif token.type == "_CLOSE":
            unpaired.add(place)
    unpaired.update(opened)

    kept: list[Token] = []

    def drop_unfinished() -> None:
        while kept and kept[-1].type in (*_INFIX, "_NOT", "FIELD"):
            kept.pop()

    for token in (token for place, token in enumerate(tokens) if place not in unpaired):
        if token.type == "_CLOSE":
            drop_unfinished()
            if kept[-1].type == "_OPEN":
                kept.pop()
                continue
        if token.type not in _INFIX or (kept and kept[-1].type in (*_OPERANDS, "_CLOSE")):
            kept.append(token)
    drop_unfinished()
    return kept


def _joined(kind: type[And] | type[Or], parts: tuple[Node, ...]) -> Node:
    flat = tuple(
        inner for part in parts for inner in (_parts(part) if type(part) is kind else [part])
    )
    return _shallow(kind(flat)) if len(flat) > 1 else flat[0]


def _shallow(node: Node) -> Node:
    def depth(node: Node) -> int:
        return 1 + max(map(depth, _parts(node)), default=0)

    if depth(node) > MAX_DEPTH:
        raise SearchError(f"The search is nested too deeply: use up to {MAX_DEPTH} levels.")
    return node


def _in_field(node: Node, field: str) -> Node:
    match node:
        case Words():
            return replace(node, field=node.field or field)
        case Not(part):
            return Not(_in_field(part, field))
        case Near(left, right):
            return replace(node, left=_in_field(left, field), right=_in_field(right, field))
    return type(node)(tuple(_in_field(part, field) for part in node.parts))


@v_args(inline=True)
class _Tree(Transformer[Token, Node]):
    def word(self, text: Token) -> Node:
        return Words(str(text))

    def phrase(self, text: Token) -> Node:
        return Words(" ".join(text.split()), quoted=True)

    def without(self, part: Node) -> Node:
        return part.part if isinstance(part, Not) else _shallow(Not(part))

    def within(self, field: Token, part: Node) -> Node:
        return _in_field(part, field.lower())

    def every(self, *parts: Node) -> Node:
        return _joined(And, parts)

    def either(self, *parts: Node) -> Node:
        return _joined(Or, parts)

    def near(self, *chain: Any) -> Node:
        """In `a w/2 b w/5 c`, each operator joins its two neighbours."""
        pairs = zip(chain[::2], chain[1::2], chain[2::2], strict=False)
        near = (
            _shallow(Near(left, right, int(how.partition("/")[2]), how.lower().startswith("pre")))
            for left, how, right in pairs
        )
        return _joined(And, tuple(near))


class _Given(Lexer):
    """Hands the parser the tokens that `parse` has made."""

    def __init__(self, _configuration: object) -> None:
        pass

    def lex(self, tokens: list[Token]) -> Iterator[Token]:  # type: ignore[override]
        return iter(tokens)


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", lexer=_Given, transformer=_Tree())
