import pytest

from tests.intake.samples import read, texts, whisper

STM = "{0} A ann 0.0 2.0 good morning\n{0} A ann 5.0 6.0 thank you\n{0} B bob 1.0 4.0 hello there\n"
CTM = "{0} A 0.0 0.5 good\n{0} A 1.2 0.5 morning\n{0} A 5.0 0.5 thanks\n{0} B 1.0 0.5 hello\n{0} B 1.9 0.5 there\n"
MERGED = "good morning hello there thank you"


def words(transcripts):
    return {name: " ".join(text.split()) for name, text in texts(transcripts).items()}


@pytest.mark.parametrize(
    ("reference", "vendor"),
    [
        ("ref.stm", "acme/call1.json"),
        ("reference/call1.stm", "acme/call1.json"),
        ("call1_ref.stm", "call1_acme.json"),
        ("reference.stm", "acme.json"),
    ],
)
def test_channels_merge_for_a_transcript_of_them_all(reference, vendor):
    found = read({reference: STM.format("call1"), vendor: whisper(MERGED)})
    assert words(found.corpus.reference) == words(found.corpus.systems["acme"]) == {"call1": MERGED}
    assert found.warnings == ()
    assert "merged by time" in found.notes[-1]


def test_channels_stay_apart_where_every_side_has_them():
    found = read({"ref.stm": STM.format("call1"), "zeta.ctm": CTM.format("call1")})
    assert (list(found.corpus.recordings), found.notes) == (["call1-a", "call1-b"], ())


def test_they_merge_for_every_vendor_and_by_whole_phrases():
    files = {
        "ref.stm": STM.format("call1") + STM.format("call2"),
        "zeta.ctm": CTM.format("call1") + CTM.format("call2"),
    }
    corpus = read(files | {f"acme/{name}.txt": MERGED for name in ("call1", "call2")}).corpus
    assert words(corpus.systems["acme"]) == words(corpus.reference)
    assert words(corpus.systems["zeta"])["call2"] == "good morning hello there thanks"


def test_a_vendors_channels_merge_for_a_plain_reference():
    corpus = read({"reference/call1.txt": MERGED, "zeta.ctm": CTM.format("call1")}).corpus
    assert words(corpus.systems["zeta"]) == {"call1": "good morning hello there thanks"}


def test_one_channels_ignored_time_spares_the_others_speech():
    reference = STM.format("call1") + "call1 A gap 2.0 5.0 ignore_time_segment_in_scoring\n"
    corpus = read({"ref.stm": reference, "acme/call1.txt": MERGED}).corpus
    assert corpus.reference.get("call1").ignored == ((4, 5),)


def test_a_file_per_channel_beside_a_merged_one_names_the_cause():
    files = {"ref.stm": STM.format("call1"), "acme/call1.txt": MERGED}
    files |= {"zeta/call1-a.txt": "good morning thank you", "zeta/call1-b.txt": "hello there"}
    found = read(files)
    assert list(found.corpus.systems) == ["zeta"]
    assert "as in the files of zeta" in found.warnings[0]
    assert list(read(files, removed=["zeta"]).corpus.systems) == ["acme"]
    del files["acme/call1.txt"]
    found = read(files)
    assert (list(found.corpus.systems), found.warnings) == (["zeta"], ())


def test_two_lines_are_not_taken_for_the_two_channels():
    corpus = read({"ref.stm": STM.format("call1"), "acme.txt": MERGED.replace("hello ", "hello\n")}).corpus
    assert words(corpus.systems["acme"]) == {"call1": MERGED}
