"""Rules that equate spellings and hide no error: folds look at one text, equivalences at both."""

from wer_core.rules.catalog import PRESET_SENTENCES, PRESETS, RULES, Rule
from wer_core.rules.detection import detect_languages
from wer_core.rules.folding import Folded
from wer_core.rules.lexicon import Lexicon, lexicon
from wer_core.rules.names import LANGUAGE_NAMES, check_language, describe_language
from wer_core.rules.normalizer import Bearing, Normalizer, Respelling, normalizer
from wer_core.rules.ruleset import Rules
from wer_core.rules.splitting import OPTIONAL, is_unspaced
from wer_core.rules.tables import UNSPACED
from wer_core.rules.wordlists import parse_ignored, parse_variants, risks

__all__ = [
    "LANGUAGE_NAMES",
    "OPTIONAL",
    "PRESETS",
    "PRESET_SENTENCES",
    "RULES",
    "UNSPACED",
    "Bearing",
    "Folded",
    "Lexicon",
    "Normalizer",
    "Respelling",
    "Rule",
    "Rules",
    "check_language",
    "describe_language",
    "detect_languages",
    "is_unspaced",
    "lexicon",
    "normalizer",
    "parse_ignored",
    "parse_variants",
    "risks",
]
