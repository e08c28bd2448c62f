"""Small invented transcripts, and ways to save them."""

import io
import json

import xlsxwriter

from wer_core.intake import understand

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


def read(files, **choices):
    return understand(
        {path: data if isinstance(data, bytes) else data.encode() for path, data in files.items()}, choices
    )


def texts(transcripts):
    return dict(zip(transcripts.ids, transcripts.texts.to_pylist(), strict=True))


def assert_paired(found, *vendors):
    """Every recording has its own reference, and each of these vendors' own transcript."""
    assert found.problems == ()
    assert found.corpus.reference.texts.to_pylist() == list(SAID.values())
    assert {name: system.texts.to_pylist() for name, system in found.corpus.systems.items()} == {
        vendor: [heard(recording, vendor) for recording in SAID] for vendor in vendors
    }
