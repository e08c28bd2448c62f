import gc
import sys
import weakref

import pytest

from tests.intake.samples import SAID, assert_paired, encoded, laid_out, read
from wer_core import formats
from wer_core.intake.plan import Key
from wer_core.pipeline import Pipeline
from wer_core.project import Project


def test_one_more_vendor_reads_only_its_own_file(monkeypatch):
    lines = "\n".join(SAID.values())
    files, pipeline = encoded({"reference.txt": lines, "acme.txt": lines + " um"}), Pipeline()
    assert pipeline.intake(Project(files=files)).lines == "utterances"
    names, real = set(), formats.read
    monkeypatch.setattr(formats, "read", lambda name, *rest: names.add(name) or real(name, *rest))
    pipeline.intake(Project(files=files | encoded({"zeta.txt": "so " + lines})))
    assert names == {"zeta.txt"}


def test_nothing_of_the_files_outlives_their_intake():
    data = f"id,reference,Secret Vendor\n1,{SAID['call1']},good morning\n".encode()
    holders = sys.getrefcount(data)
    found = read({"secret.csv": data})
    reading = weakref.ref(found.readings["secret.csv"])
    del found
    gc.collect()
    assert (reading(), sys.getrefcount(data)) == (None, holders)


@pytest.mark.parametrize("between", ["\n", "\r", ", ", "; "])
def test_a_list_of_terms_is_no_vendor(between):
    terms = between.join(["Acme Cloud", "Insulin glargine", "New York", "Vitamin B", "Ann Lee", "Zeta One"])
    found = read(laid_out("reference/{}.txt", acme="acme/{}.txt") | {"terms.txt": terms})
    assert_paired(found, "acme")
    assert [item.kind for item in found.attachments] == ["terms"]


def test_terms_that_end_in_brackets_are_no_trn_file():
    found = read({"reference.txt": "good day", "acme.txt": "good way", "terms.txt": "Aspirin (5mg)\nRamipril (5mg)\n"})
    assert ([item.kind for item in found.attachments], found.warnings) == (["terms"], ())


def test_a_rules_file_is_no_vendor():
    found = read({"reference.txt": "good day", "acme.txt": "good way", "rules.toml": 'preset = "basic"'})
    assert list(found.corpus.systems) == ["acme"]
    assert "settings" in found.rows[Key("rules.toml")].reason


def test_a_script_beside_the_transcripts_is_no_vendor():
    found = read({"reference.txt": "good day", "acme.txt": "good way", "run.py": "import whisper"})
    assert list(found.corpus.systems) == ["acme"]


def test_a_list_of_terms_may_name_a_vendor():
    found = read({"reference.txt": "good day", "acme.txt": "good way", "terms.csv": "Bonn\nGoogle\nRamipril\n"})
    assert (list(found.corpus.systems), [item.kind for item in found.attachments]) == (["acme"], ["terms"])
