"""Rules that equate spellings and hide no error: folds look at one text, equivalences at both."""

from wer_core.rules.catalog import PRESET_SENTENCES, PRESETS, RULES, Rule
from wer_core.rules.detection import detect_languages
from wer_core.rules.normalizer import OPTIONAL, Folded, Normalizer, Respelling, normalizer
from wer_core.rules.ruleset import Rules

__all__ = [
    "OPTIONAL",
    "PRESETS",
    "PRESET_SENTENCES",
    "RULES",
    "Folded",
    "Normalizer",
    "Respelling",
    "Rule",
    "Rules",
    "detect_languages",
    "normalizer",
]
