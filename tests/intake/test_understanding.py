"""Whatever the files and their names, there is a consistent corpus or a reason why not."""

import json

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.intake.samples import SAID, csv, encoded, mixups, read, subtitles, texts, whisper
from wer_core.intake import understand
from wer_core.render.plan_table import left_out_sentences, plan_summary, plan_table

WORDS = [
    "reference",
    "ref",
    "google",
    "hyp",
    "call1",
    "call2",
    "1",
    "text",
    "a",
    "metadata",
    "facts",
    "<b>$x$",
    "",
    " ",
]
HEADERS = [*WORDS, "id", "vendor", "start", "speaker", "segment", "run", "duration", "fact", "term"]
CELLS = ["", "", "1", "007", "1,5", "call1", "CALL1.wav", "a/call2", "google", "reference", "Total", *SAID.values()]

name = st.lists(st.sampled_from(WORDS), min_size=1, max_size=2).map("_".join)
path = st.lists(name, min_size=1, max_size=3).map("/".join)
table = st.lists(st.sampled_from(HEADERS), min_size=1, max_size=5, unique=True).flatmap(
    lambda header: st.lists(st.tuples(*[st.sampled_from(CELLS)] * len(header)), max_size=6).map(
        lambda rows: (".csv", csv([header, *rows], ";"))
    )
)
other = st.sampled_from(
    [
        (".txt", ""),
        (".txt", SAID["call1"]),
        (".txt", "\n".join(SAID.values())),
        (".txt", "call1 a b\ncall2 c d\n"),
        (".json", whisper(SAID["call2"])),
        (".json", '{"error": {"message": "no"}}'),
        (".json", '{"text'),
        (".srt", subtitles(SAID["call1"])),
        (".ctm", "call1 A 0.0 1.0 good\n"),
        (".rttm", "SPEAKER call1 1 0.0 2.0 <NA> <NA> A <NA> <NA>\n"),
        (".wav", "RIFF"),
    ]
)
choices = st.fixed_dictionaries(
    {},
    optional={
        "lines": st.sampled_from(["recording", "utterances", "ids"]),
        "reference": name,
        "removed": st.lists(name, max_size=1),
    },
)


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(st.dictionaries(path, table | other, min_size=1, max_size=5), choices)
def test_any_files(files, choices):
    files = {stem + extension: text for stem, (extension, text) in files.items()}
    found = read(files, **choices)
    assert set(plan_table(found)["file"]) == set(files)
    json.dumps([found.problems, found.remarks and found.warnings, found.proposals, left_out_sentences(found)])
    assert (found.corpus is None) == bool(found.problems)
    if corpus := found.corpus:
        assert corpus.recordings.is_unique
        assert corpus.reference.texts.null_count == 0
        assert corpus.conditions.index.equals(corpus.recordings)
        assert all(system.ids.equals(corpus.recordings) for system in corpus.systems.values())
        assert len(plan_summary(found)) and all(mixups(found))
        assert all(row.reason or key.sheet == key.column == "" for key, row in found.rows.items())
        again = understand(encoded(files), json.loads(json.dumps(found.plan.setting))).corpus
        assert [texts(side) for side in (again.reference, *again.systems.values())] == [
            texts(side) for side in (corpus.reference, *corpus.systems.values())
        ]
