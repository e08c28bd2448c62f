import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.tasks.factories import project
from wer_core.cli import main
from wer_core.pipeline import Pipeline
from wer_core.tasks import examples
from wer_core.tasks.measures import topics

EXAMPLES = Path(examples.__file__).parent


def rttm(*turns):
    return "\n".join(f"SPEAKER call 1 {start} {length} <NA> <NA> {name} <NA> <NA>" for start, length, name in turns)


def test_a_plain_job_has_no_task_output(capsys):
    main(["score", str(EXAMPLES / "dictation"), "--json"])
    record = json.loads(capsys.readouterr().out)
    assert not {"speakers", "subtitles", "live_captions", "documents", "scorecards"} & set(record)
    assert "cpwer" not in record["systems"]["Alder"]
    pipeline, plain = Pipeline(), project({"reference/a.txt": "hello there", "v/a.txt": "hello"})
    assert topics(pipeline.kinds(plain), pipeline.intake(plain).attachments) == []


def test_the_command_gives_speakers_and_takes_the_der_options(capsys):
    main(["score", str(EXAMPLES / "transcription")])
    assert "not provided" in capsys.readouterr().out
    main(["score", str(EXAMPLES / "transcription"), "--json", "--collar", "0.5"])
    record = json.loads(capsys.readouterr().out)
    assert [record["systems"][name]["cpwer"] for name in ("Birch", "Cedar")] == [11 / 40, None]
    # Of 22 s, the collars take 5. They halve the missed and the invented second, and leave 2 of the 3 confused.
    assert record["speakers"]["Birch"]["der"] == pytest.approx((0.5 + 0.5 + 2) / 17)


def test_rttm_files_give_a_der_beside_plain_transcripts():
    files = {
        "reference/call.txt": "hello there",
        "reference/call.rttm": rttm((0, 6, "agent"), (6, 4, "caller")),
        "v/call.txt": "hello",
        "v/call.rttm": rttm((0, 7, "1"), (7, 3, "2")),
        "w/call.txt": "hello",
    }
    assert Pipeline().measures(project(files)).speakers["der"].dropna().to_dict() == {"v": 0.1}


def test_a_vendors_rttm_with_one_placeholder_label_is_not_provided():
    files = {"reference/call.txt": "hi", "v/call.txt": "hi", "v/call.rttm": rttm((0, 7, "1"), (7, 3, "1"))}
    assert Pipeline().measures(project({**files, "reference/call.rttm": rttm((0, 6, "a"), (6, 4, "b"))})).speakers.empty


def test_importing_the_library_loads_nothing_for_documents():
    code = "import sys, wer_core; print({'scipy', 'sentencex', 'wer_core.tasks'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
