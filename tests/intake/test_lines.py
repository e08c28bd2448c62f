import textwrap

import pytest

from tests.intake.samples import SAID, assert_paired, csv, heard, read, texts
from wer_core.intake.plan import Row

REFERENCE = "\n".join(SAID.values())
ACME = "\n".join(heard(name, "acme") for name in SAID)


def test_parallel_lines_are_utterances_until_the_user_says_otherwise():
    files = {"reference.txt": REFERENCE, "acme.txt": ACME}
    found = read(files)
    assert_paired(found, "acme")
    assert "one utterance per line" in found.notes[0]
    assert read(files, lines="recording").corpus.reference.texts.to_pylist() == [REFERENCE]


def test_wrapped_text_is_one_recording_even_with_equal_line_counts():
    reference, acme = textwrap.fill(REFERENCE, 60), textwrap.fill("well so um " + ACME, 60)
    assert reference.count("\n") == acme.count("\n")
    found = read({"reference.txt": reference, "acme.txt": acme})
    assert (found.lines, len(found.corpus.recordings)) == ("recording", 1)


def test_unequal_lines_are_never_paired_out_of_step():
    files = {"reference.txt": REFERENCE, "acme.txt": ACME.partition("\n")[2], "zeta.txt": ACME}
    assert read(files).lines == "recording"
    found = read(files, lines="utterances")
    assert list(found.corpus.systems) == ["zeta"]
    assert "2 lines and the reference has 3" in found.warnings[0]


def test_lines_pair_with_a_table_in_order():
    assert_paired(read({"reference.csv": csv([["id", "text"], *SAID.items()]), "acme.txt": ACME}), "acme")


def test_words_as_ids_are_confirmed_by_the_other_side():
    ids = dict(zip(SAID, ("anna", "boris", "carla"), strict=True))
    reference = "\n".join(f"{ids[name]} {said}" for name, said in SAID.items())
    acme = "\n".join(f"{ids[name]} {heard(name, 'acme')}" for name in reversed(SAID))
    assert_paired(read({"ref.txt": reference, "acme.txt": acme}), "acme")


def test_shuffled_fairseq_lines_pair_by_their_numbers():
    lines = [f"{heard(name, 'mms')} (None-{index})" for index, name in enumerate(SAID)]
    assert_paired(read({"reference.txt": REFERENCE, "mms/hypo.word": "\n".join(reversed(lines))}), "mms")


def test_blank_lines_count_only_where_a_side_has_words():
    found = read({"reference.txt": "good day\n\nthank you\n\nbye now", "acme.txt": "good day\n\n\num\nbye now"})
    assert texts(found.corpus.systems["acme"]) == {"1": "good day", "3": "", "4": "um", "5": "bye now"}
    assert "empty for 1 recording" in found.warnings[0]


@pytest.mark.parametrize("ending", ["\n\n", "\r\n\r\n", "\n \n\n\n"])
@pytest.mark.parametrize(
    "reference", [{"reference.txt": REFERENCE}, {"reference.csv": csv([["id", "text"], *SAID.items()])}]
)
def test_a_blank_last_line_is_an_empty_transcript(reference, ending):
    first, second, _ = ACME.split("\n")
    found = read({**reference, "acme.txt": f"{first}\n{second}{ending}", "zeta.txt": ACME + ending})
    assert found.corpus.systems["acme"].texts.to_pylist() == [first, second, ""]
    assert found.corpus.systems["zeta"].texts.to_pylist() == ACME.split("\n")


def test_a_vendor_that_heard_nothing_is_scored():
    found = read({"reference.txt": REFERENCE, "acme.txt": "\n\n\n", "zeta.txt": ACME})
    assert found.corpus.systems["acme"].texts.to_pylist() == ["", "", ""]


def test_a_stray_blank_line_does_not_make_up_for_a_lost_one():
    acme = ACME.partition("\n")[2] + "\n\n"
    assert read({"reference.txt": REFERENCE, "acme.txt": acme}).lines == "recording"
    found = read({"reference.csv": csv([["id", "text"], *SAID.items()]), "acme.txt": acme, "zeta.txt": ACME})
    assert list(found.corpus.systems) == ["zeta"]


def test_rows_of_turns_are_joined_for_a_reference_of_one_recording():
    turns = csv([["speaker", "text"], ["A", "good day"], ["B", "so long"]])
    found = read({"reference.txt": "good day so long", "acme.csv": turns})
    assert found.corpus.systems["acme"].texts[0].as_py().split() == ["good", "day", "so", "long"]


def test_one_audio_file_means_one_recording():
    assert read({"reference.txt": REFERENCE, "acme.txt": ACME, "call.mp3": b"ID3"}).audio == {"recording": "call.mp3"}


def test_a_guessed_encoding_is_flagged_until_one_is_chosen():
    files = {"reference.txt": "добрый день", "acme.txt": "добрый вечер".encode("cp1251")}
    assert "acme.txt was guessed to be Windows-1251" in read(files).warnings[0]
    assert read(files, {"acme.txt": Row(encoding="cp1251")}).warnings == ()


def test_a_file_given_to_a_vendor_still_pairs_once_its_lines_are_chosen():
    files = {"reference/t.csv": "id,text\nq1,good day\n", "acme/b.txt": "good way"}
    found = read(files, {"reference/t.csv": Row(side="reference"), "acme/b.txt": Row(side="acme")}, lines="recording")
    assert texts(found.corpus.systems["acme"]) == {"q1": "good way"}


def test_old_mac_line_ends_offer_the_same_switch():
    assert (
        read({"reference.txt": REFERENCE.replace("\n", "\r"), "acme.txt": ACME.replace("\n", "\r")}).lines
        == "utterances"
    )
