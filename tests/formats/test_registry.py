"""What holds for every format."""

import contextlib
import json
import os
import random
import zipfile

import pytest

import wer_core
from tests.formats import writers
from tests.formats.reads import one, read, said
from wer_core import formats
from wer_core.problems import InputError

TURNS = writers.conversation()
SPEECH = writers.full(TURNS)
ROUNDS = int(os.environ.get("WERLENS_DAMAGE_ROUNDS", "60"))
BINARY = (".docx", ".xlsx", ".parquet")
TEXT_FILES = [name for name in writers.WRITERS if not name.endswith(BINARY)]


@pytest.mark.parametrize("name", writers.RECORDINGS)
def test_one_recording_scores_the_same_in_every_format(name):
    reference = {"call": "Good evening, Mr. Müller. None of the 5 refunds ever arrived. I will check now."}
    heard = {"call": one(writers.write(name, TURNS), name)}
    row = wer_core.evaluate(reference, {"vendor": heard}, rules="none").summary.iloc[0]
    assert list(row[["reference_words", "substitutions", "deletions", "insertions"]]) == [15, 1, 1, 1]
    assert row["cer"] == wer_core.score(reference["call"], SPEECH, rules="none").cer


@pytest.mark.parametrize("name", writers.SETS)
def test_a_set_gives_a_line_per_recording(name):
    assert said(writers.write(name, TURNS), name) == " / ".join(writers.SENTENCES)


@pytest.mark.parametrize("name", writers.WRITERS)
def test_content_tells_the_format(name):
    data = writers.write(name, TURNS)
    assert said(data, "download.txt") == said(data, name)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("name", TEXT_FILES)
def test_files_as_windows_saves_them(name, encoding):
    text = writers.write(name, TURNS).decode()
    assert said(text.replace("\n", "\r\n").encode(encoding), name) == said(text, name)


@pytest.mark.parametrize("name", writers.WRITERS)
def test_damaged_bytes_give_a_result_or_an_input_error(name):
    data, chance = writers.write(name, TURNS), random.Random(name)
    for _ in range(ROUNDS):
        survives(name, damaged(data, chance))


@pytest.mark.parametrize("name", [name for name in writers.RECORDINGS if name.endswith(".json")])
def test_damaged_structure_gives_a_result_or_an_input_error(name):
    chance = random.Random(name)
    for _ in range(ROUNDS):
        value, _ = json.JSONDecoder().raw_decode(writers.write(name, TURNS).decode())
        parent, key = chance.choice(list(places(value)))
        if chance.random() < 0.2:
            del parent[key]
        else:
            parent[key] = chance.choice(
                [None, "", "x", "\ud83d", -1, 1e999, 10**400, True, [], {}, [[]], [1], [{}], {"a": 1}]
            )
        survives(name, json.dumps(value).encode())


def test_a_damaged_zip_gives_files_or_an_input_error():
    def pack(buffer):
        with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
            for name in ("call.srt", "set.csv"):
                archive.writestr(f"звонки/{name}", writers.write(name, TURNS))

    data, chance = writers.saved(pack), random.Random(0)
    for _ in range(ROUNDS * 20):
        with contextlib.suppress(InputError):
            assert formats.unpack("calls.zip", damaged(data, chance))


@pytest.mark.parametrize("name", [name for name in writers.RECORDINGS if name.endswith(".json")])
def test_json_that_is_cut_short_is_never_read_as_speech(name):
    with pytest.raises(InputError, match=f"{name}: it is not valid JSON"):
        read(writers.write(name, TURNS)[:-9], name)


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [("a.txt", b"%PDF-1.7", "PDF"), ("a.txt", b"{\\rtf1 hi}", "Rich Text"), ("a.docx", b"hi", "damaged")],
)
def test_other_kinds_of_file_are_named(name, data, cause):
    with pytest.raises(InputError, match=cause):
        read(data, name)


def test_audio_is_a_companion():
    assert read(b"RIFF\0\0\0\0WAVEfmt ", "clip").companion == read(b"\xff\xfb", "clip.MP3").companion == "audio"


def damaged(data, chance):
    data = bytearray(data)
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(data) + 1)
        match chance.randrange(5):
            case 0:
                del data[at:]
            case 1:
                del data[at : at + chance.randint(1, 30)]
            case 2:
                data[at : at + 1] = chance.randbytes(1)
            case 3:
                data[at:at] = data[chance.randint(0, at) : at]
            case _:
                data[at:at] = chance.choice(
                    [*(bytes([mark]) for mark in b'\n\t\0 ",;:|{}[]()<>/@*-'), b" --> ", b"9" * 30]
                )
    return bytes(data)


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


def survives(name, data):
    try:
        reading = formats.read(name, data)
    except InputError as error:
        assert str(error).startswith(f"{name}: ")
        return
    if not (reading.failure or reading.companion):
        assert all("\n" not in line for line in formats.spoken_lines(reading))
    for side in reading.sides.values():
        for item in side.details.values():
            for spans in filter(None, (item.words, item.segments)):
                assert spans.begin.tolist() == sorted(spans.begin)
                assert spans.stop[-1] <= len(item.text)
