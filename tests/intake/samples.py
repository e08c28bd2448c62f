"""Small invented transcripts, and ways to save them."""

import io
import json
from pathlib import Path

import xlsxwriter

from wer_core.analysis.mixups import find_mixups
from wer_core.intake import Plan, understand, unpacked, uploads
from wer_core.intake.plan import Key
from wer_core.pipeline import Pipeline
from wer_core.project import Project
from wer_core.store import manifest

SAID = {
    "call1": "good morning I would like to check the balance of my savings account please",
    "call2": "the patient takes fifty milligrams twice daily and reports no chest pain",
    "call3": "your parcel left our warehouse on Tuesday and should arrive before noon",
}
VISIT = (
    "so what brings you here today well my left knee has been hurting for about two weeks now and it gets worse on "
    "the stairs do you have any fever no fever at all then take ibuprofen twice a day and come back on Monday"
)
SUMMARY = "Left knee pain, two weeks, worse with stairs. Fever denied. Ibuprofen prescribed. Review Monday."


def heard(recording, vendor):
    """The reference with one wrong word, which tells whose it is."""
    return f"{SAID[recording].rpartition(' ')[0]} {vendor}"


def whisper(text):
    return json.dumps({"text": text, "segments": [{"start": 0, "end": 4, "text": text}], "language": "en"})


def amazon(text):
    return json.dumps({"results": {"transcripts": [{"transcript": text}], "items": []}})


def subtitles(text):
    return f"1\n00:00:00,000 --> 00:00:04,000\n{text}\n"


def laid_out(reference, **vendors):
    """Files from a pattern per side, in which {} is the recording."""
    files = {reference.replace("{}", recording): text for recording, text in SAID.items()} if reference else {}
    for vendor, pattern in vendors.items():
        write = {"json": whisper, "srt": subtitles}.get(pattern.rpartition(".")[2], str)
        files |= {pattern.replace("{}", recording): write(heard(recording, vendor)) for recording in SAID}
    return files


def csv(rows, separator=","):
    return "\n".join(separator.join(row) for row in rows) + "\n"


def workbook(**sheets):
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return buffer.getvalue()


def save(folder, files):
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text)
    return folder


def encoded(files):
    return {path: data if isinstance(data, bytes) else data.encode() for path, data in files.items()}


def read(files, rows=None, **plan):
    """`rows` are the user's corrections, by path or by (path, column)."""
    keys = [Key(key) if isinstance(key, str) else Key(key[0], "", key[1]) for key in rows or {}]
    return understand(encoded(files), Plan(dict(zip(keys, (rows or {}).values(), strict=True)), **plan).setting)


def mixups(found):
    return tuple(mixup.sentence for mixup in find_mixups(found.corpus, found.reference or ""))


def texts(transcripts):
    return dict(zip(transcripts.ids, transcripts.texts.to_pylist(), strict=True))


def assert_paired(found, *vendors):
    """Every recording has its own reference, and each of these vendors' own transcript."""
    assert found.problems == ()
    assert found.corpus.reference.texts.to_pylist() == list(SAID.values())
    assert {name: system.texts.to_pylist() for name, system in found.corpus.systems.items()} == {
        vendor: [heard(recording, vendor) for recording in SAID] for vendor in vendors
    }


CASES = Path(__file__).parents[1] / "cases" / "upload"


def dropped(*names, loose=False):
    """Sample files and folders as a browser sends them. `loose` picks a folder's files without the folder."""
    files = {}
    for path in (CASES / name for name in names):
        if path.is_dir():
            inside = sorted(file for file in path.rglob("*") if file.is_file())
            files |= {file.relative_to(path if loose else path.parent).as_posix(): file.read_bytes() for file in inside}
        else:
            files |= unpacked(path.name, path.read_bytes())
    return files


class Visit:
    """What the Upload page does, with the evaluation saved and opened again after every step."""

    def __init__(self, *uploads):
        self.project, self.pipeline = Project(language="en"), Pipeline()
        for files in uploads:
            self.add(files)

    def update(self, project):
        saved = json.loads(json.dumps(manifest.of(self.pipeline.planned(project))))
        self.project, self.pipeline = manifest.project(saved, project.files), Pipeline()
        self.found = self.pipeline.intake(self.project)
        return self

    def add(self, files, vendor=""):
        return self.update(uploads.added(self.project, encoded(files), vendor))

    def change(self, edit, *arguments, **options):
        return self.update(uploads.with_plan(self.project, edit(self.found.plan, *arguments, **options)))

    def answer(self, answer):
        return self.change(self.found.question.apply, answer)

    def undo(self):
        return self.update(uploads.undone(self.project))

    @property
    def changes(self):
        return " ".join(self.pipeline.changes(self.project))

    @property
    def wer(self):
        return (self.pipeline.evaluate(self.project).summary["wer"] * 100).round(1).to_dict()
