"""Numbers in words, from Unicode's spell-out rules."""

import re
from decimal import Decimal
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from wer_core.rules.tables import language_table

if TYPE_CHECKING:
    from unicode_rbnf import RbnfEngine

MOST_DIGITS = 15  # the rules count in floating point


@lru_cache(maxsize=20_000)
def spell(number: str, code: str) -> tuple[str, ...]:
    """Each form of a number given in digits, the usual one first. There is none where the language has no rules."""
    engine = _engine(code)
    if engine is None or len(number) > MOST_DIGITS:
        return ()
    from unicode_rbnf.engine import RbnfError

    try:
        result = engine.format_number(Decimal(number) if "." in number else int(number))
    except (RbnfError, RecursionError):
        return ()
    # The library's Lithuanian loses the word for thousand.
    shorter = spell(number[:-3], code) if re.fullmatch(r"\d+000", number) else ()
    return tuple(text for text in dict.fromkeys([result.text, *result.text_by_ruleset.values()]) if text not in shorter)


@cache
def _engine(code: str) -> "RbnfEngine | None":
    from unicode_rbnf import RbnfEngine

    if code in RbnfEngine.get_supported_languages():
        return RbnfEngine.for_language(code)
    rules = language_table(code).table("numbers").texts("spellout")
    engine = RbnfEngine(code)
    for value, rule in rules.items():
        engine.add_rule(value, rule, "spellout-numbering")
    return engine if rules else None
