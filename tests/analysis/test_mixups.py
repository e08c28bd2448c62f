import json

from tests.intake.samples import SAID, laid_out, mixups, read
from wer_core import intake

LONG = " ".join(SAID.values())


def test_swapped_files():
    files = laid_out("reference/{}.txt", acme="acme/{}.txt")
    files["acme/call1.txt"], files["acme/call2.txt"] = files["acme/call2.txt"], files["acme/call1.txt"]
    (mixup,) = mixups(read(files))
    assert "“call1” reads like “call2”" in mixup


def test_a_copy_of_the_reference():
    (mixup,) = mixups(read(laid_out("reference/{}.txt") | laid_out("acme/{}.txt")))
    assert "acme is identical to the reference" in mixup


def test_half_and_twice_the_length():
    short, long = mixups(read({"reference.txt": LONG, "acme.txt": LONG[:100], "zeta.txt": f"{LONG} {LONG}"}))
    assert short.startswith("acme has about half")
    assert long.startswith("zeta has about twice")


def test_a_recognizers_file_as_the_reference():
    words = [{"word": word, "start": n, "end": n + 1, "conf": 0.9} for n, word in enumerate(LONG.split())]
    (mixup,) = mixups(read({"reference.json": json.dumps({"result": words, "text": LONG}), "acme.txt": LONG + " bye"}))
    assert "may be swapped" in mixup


def test_real_data_raises_no_false_alarm(corpora):
    found = intake.understand(*intake.from_paths(corpora / "earnings21"))
    assert len(found.corpus.systems) == 7
    assert len(found.corpus.recordings) == 11
    assert found.corpus.conditions["sample_rate"].iloc[0] == 24000
    assert mixups(found) == ()
