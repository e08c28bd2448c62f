"""Small timed and speaker-labelled transcripts, caption logs and projects."""

import json

import numpy as np

from wer_core.project import Project
from wer_core.transcript import Spans, Transcript


def spans(texts, starts=None, ends=None, speakers=None):
    size, lengths = len(texts), np.array([len(text) for text in texts], np.int64)
    stop, unknown, blank = (lengths + 1).cumsum() - 1, np.full(size, np.nan), np.full(size, "", object)
    start, end = (unknown if times is None else np.array(times, float) for times in (starts, ends))
    speaker = blank if speakers is None else np.array(speakers, object)
    return Spans(stop - lengths, stop, start, end, speaker, blank, unknown, blank)


def dialogue(*turns):
    """Each turn is (speaker, text)."""
    speakers, texts = zip(*turns, strict=True)
    return Transcript(" ".join(texts), segments=spans(texts, speakers=speakers))


def subtitles(*cues):
    """Each cue is (start, end, text)."""
    starts, ends, texts = zip(*cues, strict=True)
    return Transcript(" ".join(texts), segments=spans(texts, starts, ends), is_subtitles=True)


def timed_words(*words):
    """Each word is (start, end, text) or (start, end, text, speaker)."""
    starts, ends, texts, *speakers = zip(*words, strict=True)
    return Transcript(" ".join(texts), words=spans(texts, starts, ends, *speakers))


def project(files, **settings):
    return Project(files={name: text.encode() for name, text in files.items()}, settings=settings)


def log(*results):
    """Each result is (time, text, final)."""
    return "\n".join(json.dumps(dict(zip(("time", "text", "final"), result, strict=True))) for result in results)
