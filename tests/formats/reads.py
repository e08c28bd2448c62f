"""Short ways to read a fixture."""

import json

from wer_core import formats


def read(content, name="call.json", **options):
    if isinstance(content, dict | list):
        content = json.dumps(content, ensure_ascii=False)
    data = content.encode() if isinstance(content, str) else content
    return formats.read(name, data, formats.ReadOptions(**options))


def said(content, name="call.json", **options):
    return " / ".join(formats.spoken_lines(read(content, name, **options)))


def one(content, name="call.json"):
    (side,) = read(content, name).sides.values()
    (recording,) = side.ids
    return side.get(recording)


def texts(content, name, **options):
    (side,) = read(content, name, **options).sides.values()
    return dict(zip(side.ids, side.texts.to_pylist(), strict=True))


def rows(transcript, kind, *fields):
    """Each word or segment as its text, with these fields."""
    spans = getattr(transcript, kind)
    found = [transcript.text[begin:stop] for begin, stop in zip(spans.begin, spans.stop, strict=True)]
    return list(zip(found, *(getattr(spans, field).tolist() for field in fields), strict=True))
