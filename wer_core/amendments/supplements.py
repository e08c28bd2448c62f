"""Uploaded files that tell the error analyses more about the reference: entity tags and lists of terms."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from wer_core.amendments.term_lists import distinct_terms, read_terms
from wer_core.analysis.key_words.tags import with_classes
from wer_core.corpus import Corpus
from wer_core.formats.reading import ENTITY_TAGS
from wer_core.intake.choices import TERMS
from wer_core.intake.result import Attachment
from wer_core.results import Options


def with_entity_tags(corpus: Corpus, attachments: Sequence[Attachment]) -> Corpus:
    tags = (item for item in attachments if item.kind == ENTITY_TAGS and item.system is None)
    return with_classes(corpus, {item.recording: item.reading.entities for item in tags if item.recording})


def with_terms(options: Options, attachments: Sequence[Attachment], files: Mapping[str, bytes]) -> Options:
    """The typed terms, then those of the uploaded lists."""
    lists = (item for item in attachments if item.kind == TERMS)
    uploaded = [term for item in lists for term in read_terms(item.path, files[item.path], item.reading.encoding)]
    return replace(options, terms=distinct_terms([*options.terms, *uploaded])) if uploaded else options
