"""Other people's files, with their known right answers."""

import csv
import re

import pytest

from wer_core import evaluate, formats
from wer_core.problems import InputError
from wer_core.rules import Rules


def speakers_of(reading):
    if reading.conditions is not None and "speaker" in reading.conditions:
        return set(reading.conditions["speaker"])
    details = [item for side in reading.sides.values() for item in side.details.values()]
    spans = [found for item in details for found in (item.words, item.segments) if found] or reading.turns.values()
    return {speaker for found in spans for speaker in found.speaker if speaker}


def has_word_times(reading):
    details = [item for side in reading.sides.values() for item in side.details.values() if item.words]
    timed = [(item, (item.words.start >= 0).sum()) for item in details]
    return any(count > len(item.text.split()) / 2 or (count and not item.segments) for item, count in timed)


def test_every_sample_agrees_with_its_index(corpora, subtests):
    with (corpora / "formats" / "INDEX.tsv").open(encoding="utf-8") as index:
        rows = list(csv.DictReader(index, delimiter="\t", quoting=csv.QUOTE_NONE))
    assert rows
    for row in rows:
        with subtests.test(row["path"]):
            reading = formats.read(row["path"], (corpora / "formats" / row["path"]).read_bytes())
            assert len(speakers_of(reading)) == int(row["speakers"] or 0)
            if row["format"] == "not-a-transcript" or "speakers-only" in row["path"]:
                with pytest.raises(InputError, match="not a transcript"):
                    formats.spoken_lines(reading)
                continue
            lines = formats.spoken_lines(reading)
            if row["format"] == "rev-nlp":  # the index leaves out the punctuation column
                lines = [re.sub(r"[,.:]", "", line) for line in lines]
            if row["format"] in ("stm", "seglst"):  # the index follows the file, which interleaves its recordings
                assert any(line.endswith(row["last_words"]) for line in lines)
            else:
                assert " ".join(lines).endswith(row["last_words"])
            assert " ".join(lines).startswith(row["first_words"])
            # The index counts the audio events of ElevenLabs, which are not speech.
            events = (corpora / "formats" / row["path"]).read_text(encoding="utf-8").count('"audio_event"')
            assert len(" ".join(lines).split()) + events == int(row["words"])
            assert has_word_times(reading) == (row["has_word_times"] == "yes")


@pytest.mark.parametrize(
    ("reference", "hypothesis", "counts"),
    [("csrnab.ref", "csrnab.hyp", (1406, 131, 12, 26)), ("test.turkish.ref", "test.turkish.hyp", (14, 0, 7, 7))],
)
def test_trn_pairs_give_sclites_counts(corpora, reference, hypothesis, counts):
    assert counted(corpora / "nist" / reference, corpora / "nist" / hypothesis) == counts


@pytest.mark.parametrize(
    ("reference", "hypothesis", "words", "errors"),
    [
        ("lvc_refe.stm", "lvc_hypc.ctm", 1672, 503 + 212 + 165),
        ("stm2ctm_missing.ref.stm", "stm2ctm_missing.hyp.ctm", 162, 58 + 21 + 18),
        ("stm2ctm_missing.ref.stm", "stm2ctm_missing.hyp-missfile1.ctm", 162, 49 + 47 + 11),
    ],
)
def test_stm_with_ctm_gives_sclites_length_and_no_more_errors(corpora, reference, hypothesis, words, errors):
    length, *kinds = counted(corpora / "nist" / reference, corpora / "nist" / hypothesis)
    assert length == pytest.approx(words, rel=0.01)
    assert 0.9 * errors < sum(kinds) <= errors


def counted(reference, hypothesis):
    (said,), (heard,) = (formats.read(path.name, path.read_bytes()).sides.values() for path in (reference, hypothesis))
    said, heard = ({name.lower(): side.get(name) for name in side.ids} for side in (said, heard))
    row = evaluate(said, {"system": heard}, rules=Rules.of("none").switch("case", True)).summary.iloc[0]
    return tuple(row[["reference_words", "substitutions", "deletions", "insertions"]])
