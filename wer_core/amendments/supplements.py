"""Uploaded files that tell the error analyses more about the reference: entity tags and lists of terms."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from wer_core.amendments.term_lists import distinct_terms, read_terms
from wer_core.corpus import Corpus
from wer_core.formats.reading import ENTITY_TAGS
from wer_core.intake import Attachment
from wer_core.intake.plan import TERMS
from wer_core.results import Options
from wer_core.transcript import Transcript


def with_entity_tags(corpus: Corpus, attachments: Sequence[Attachment]) -> Corpus:
    """Give the reference's bare tag ids their classes, which come in a file of their own for each recording."""
    details = corpus.reference.details
    changed = {
        item.recording: _classified(details[item.recording], item.reading.entities)
        for item in attachments
        if item.kind == ENTITY_TAGS and item.system is None and item.recording and item.recording in details
    }
    return replace(corpus, reference=replace(corpus.reference, details={**details, **changed})) if changed else corpus


def _classified(transcript: Transcript, classes: Mapping[str, str]) -> Transcript:
    if not transcript.words:
        return transcript
    slots, distinct = pd.factorize(transcript.words.tags)
    named = [
        ",".join(f"{tag}:{classes[tag]}" if tag in classes else tag for tag in tags.split(",")) for tags in distinct
    ]
    return replace(transcript, words=replace(transcript.words, tags=np.array(named, object)[slots]))


def with_terms(options: Options, attachments: Sequence[Attachment], files: Mapping[str, bytes]) -> Options:
    """The typed terms, then those of the uploaded lists."""
    lists = (item for item in attachments if item.kind == TERMS)
    uploaded = [term for item in lists for term in read_terms(item.path, files[item.path], item.reading.encoding)]
    return replace(options, terms=distinct_terms([*options.terms, *uploaded])) if uploaded else options
