"""The usual script: Whisper's English normalizer, then jiwer."""

import jiwer
from whisper_normalizer.english import EnglishTextNormalizer


def usual_script(references, systems, normalize=True):
    """WER with alignments, and CER. The references are normalized once, as a careful script would."""
    clean = EnglishTextNormalizer() if normalize else str
    said = [clean(text) for text in references.values()]
    for texts in systems.values():
        heard = [clean(texts[recording]) for recording in references]
        jiwer.process_words(said, heard)
        jiwer.cer(said, heard)
