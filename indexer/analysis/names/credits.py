"""Telling an outlet that is credited from one that is written about."""

import re

_CREDITED = re.compile(
    r"(?:\b(?:told|tells|telling|[Aa]ccording to|interview (?:with|on)|obtained by|reported by"
    r"|statement to|[Ss]peaking (?:to|on)|said on|[Ss]ource:|[Pp]hoto:|[Cc]redit:|via)[\s-](?:[Tt]he )?|/ ?)\Z"
)


def is_credit(text: str, offset: int) -> bool:
    return _CREDITED.search(text, max(offset - 24, 0), offset) is not None
