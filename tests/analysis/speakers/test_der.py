import math

import numpy as np
import pytest
from pyannote.core import Annotation, Segment, Timeline
from pyannote.metrics.diarization import DiarizationErrorRate

from tests.tasks.factories import timed_words
from wer_core import formats
from wer_core.analysis.speakers.der import DerOptions, der, der_seconds
from wer_core.analysis.speakers.turns import Turns, side_turns
from wer_core.transcript import Transcripts

OPTIONS = [DerOptions(collar, overlap) for collar in (0, 0.25) for overlap in (True, False)]


def pyannote(reference, hypothesis, options):
    annotations = Annotation(), Annotation()
    for annotation, turns in zip(annotations, (reference, hypothesis), strict=True):
        for track, (start, end, speaker) in enumerate(zip(*turns, strict=True)):
            annotation[Segment(start, end), track] = speaker
    # pyannote's collar is the whole width, ours the width on each side.
    metric = DiarizationErrorRate(collar=2 * options.collar, skip_overlap=not options.overlap)
    parts = metric(*annotations, uem=Timeline([Segment(-1, 1e6)]), detailed=True)
    return [parts[name] for name in ("missed detection", "false alarm", "confusion", "total")]


def random_turns(rng):
    """People talk over each other, but not over themselves."""
    speakers = [np.sort(rng.uniform(0, 60, 2 * rng.integers(1, 5))) for _ in range(rng.integers(1, 6))]
    labels = np.array([f"s{n}" for n, edges in enumerate(speakers) for _ in edges[::2]], object)
    return Turns(*np.concatenate(speakers).reshape(-1, 2).T, labels)


@pytest.mark.parametrize("options", OPTIONS, ids=str)
def test_equals_pyannote_on_random_turns(options):
    rng = np.random.default_rng(7)
    for _ in range(40):
        sides = random_turns(rng), random_turns(rng)
        assert list(der_seconds(*sides, options)) == pytest.approx(pyannote(*sides, options), abs=1e-4)


def test_equals_pyannote_on_eval10(earnings, eval10):
    options = DerOptions()
    heard = side_turns(earnings.corpus.systems["amazon"], {}, options.pause)
    assert len(heard) == 11
    for name, turns in heard.items():
        path = eval10.parent / "extras" / "rttm" / f"{name}.rttm"
        said = side_turns(None, formats.read(path.name, path.read_bytes()).turns, options.pause)[name]
        assert list(der_seconds(said, turns, options)) == pytest.approx(pyannote(said, turns, options), abs=1e-3)


def test_parts_are_shares_of_the_speaking_time():
    said = Turns(np.array([0.0, 10]), np.array([10.0, 20]), np.array(["A", "B"], object))
    heard = Turns(np.array([1.0, 13]), np.array([13.0, 22]), np.array(["x", "y"], object))
    table = der({"a": said, "b": said}, {"v": {"a": heard, "b": heard}, "half": {"a": said}, "no": {}}, DerOptions())
    assert table.loc["v"].tolist() == pytest.approx([6 / 20, 1 / 20, 2 / 20, 3 / 20])
    assert table.loc["half"].tolist() == [0.5, 0.5, 0, 0]
    assert math.isnan(table.loc["no", "der"])


def test_words_join_into_turns_across_short_pauses():
    words = timed_words((0, 1, "a", "A"), (1.5, 2, "b", "A"), (1.8, 2.2, "c", "B"), (2.6, 3, "d", "A"))
    turns = side_turns(Transcripts.of({"r": words}), {}, pause=0.5)["r"]
    assert list(zip(*turns, strict=True)) == [(0, 2, "A"), (2.6, 3, "A"), (1.8, 2.2, "B")]
