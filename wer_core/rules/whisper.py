"""Whisper's normalizer, unchanged, for comparing with published figures."""

from collections.abc import Callable
from functools import cache


@cache
def whisper_normalizer(language: str) -> Callable[[str], str]:
    """As in Whisper's own evaluation: one normalizer for English, and a basic one for all other languages."""
    from whisper_normalizer.basic import BasicTextNormalizer
    from whisper_normalizer.english import EnglishTextNormalizer

    normalize: Callable[[str], str] = EnglishTextNormalizer() if language == "en" else BasicTextNormalizer()
    return normalize
