import subprocess
import sys
import zipfile

import openpyxl
import pyarrow as pa
import pytest
from pyarrow import parquet

from tests.formats.writers import conversation, saved, write
from wer_core import formats, limits
from wer_core.problems import InputError


def zipped(files):
    def pack(buffer):
        with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, data in files.items():
                archive.writestr(name, data)

    return saved(pack)


def test_junk_is_dropped_and_no_path_leaves_the_archive():
    names = [
        "__MACOSX/set/._a.txt",
        "set/.DS_Store",
        "set/~$a.docx",
        "set/",
        "set/a.txt",
        "../../b.txt",
        "/c.txt",
        "set\\d.txt",
    ]
    assert list(formats.unpack("a.zip", zipped(dict.fromkeys(names, "")))) == [
        "set/a.txt",
        "b.txt",
        "c.txt",
        "set/d.txt",
    ]


def test_an_inner_zip_is_a_folder_and_a_document_is_not():
    document = write("call.docx", conversation())
    files = formats.unpack("all", zipped({"google.zip": zipped({"a.txt": "hi"}), "notes": document}))
    assert files == {"google/a.txt": b"hi", "notes": document}


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("эталон/звонок", "utf-8"), ("эталон/звонок", "cp866"), ("参考文本/录音", "gbk"), ("Gespräch/Müller", "cp850")],
)
def test_names_without_a_stated_encoding(name, encoding):
    raw = name.encode(encoding)
    assert list(formats.unpack("a.zip", zipped({"x" * len(raw): "hi"}).replace(b"x" * len(raw), raw))) == [name]


def test_a_folder_loads_like_its_zip(tmp_path):
    (tmp_path / "reference").mkdir()
    (tmp_path / "reference" / "a.txt").write_text("hi")
    (tmp_path / ".DS_Store").write_text("")
    assert formats.load(tmp_path) == {"reference/a.txt": b"hi"}
    with pytest.raises(InputError, match="absent: No such file"):
        formats.load(tmp_path / "absent")


def oversized(path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.txt", "hi")
        archive.writestr("word/document.xml" if path.suffix == ".docx" else "b.txt", "hi")
        archive.infolist()[1].file_size = limits.UNPACKED_BYTES + 1


def sparse_file(path):
    with path.open("wb") as file:
        file.truncate(limits.UPLOAD_BYTES + 1)


def many_files(path):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("a.txt", "")
        archive.filelist *= limits.FILES + 1


def nested_zips(path):
    data = zipped({"a.txt": "hi"})
    for _ in range(limits.ZIP_DEPTH):
        data = zipped({"a.zip": data})
    path.write_bytes(data)


def stray_cell(path):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["CA1000000"] = "x"
    book.save(path)


def repeated_value(path):
    column = pa.DictionaryArray.from_arrays([0] * 5000, ["word " * 200_000])
    parquet.write_table(pa.table({"text": column}), path, store_schema=False, write_statistics=False)


CAPPED = """
import resource, sys
from wer_core import formats
from wer_core.problems import InputError
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
resource.setrlimit(resource.RLIMIT_DATA, (2 << 30, 2 << 30))
for path in sys.argv[1:]:
    try:
        for name, data in formats.load(path).items():
            formats.read(name, data)
    except InputError as error:
        print(error)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="the caps on memory and time are Linux's")
def test_past_a_limit_the_refusal_comes_under_a_cap_on_memory_and_time(tmp_path):
    cases = {
        "huge.txt": (sparse_file, "limit is 1,024 MB"),
        "bomb.zip": (oversized, "limit is 2,048 MB"),
        "bomb.docx": (oversized, "limit is 512 MB"),
        "bomb.parquet": (repeated_value, "limit is 512 MB"),
        "many.zip": (many_files, "200,001 files"),
        "nested.zip": (nested_zips, "zips inside zips"),
        "deep.zip": (lambda path: path.write_bytes(zipped({"a/" * 33 + "a.txt": ""})), "levels of folders"),
        "deep.json": (lambda path: path.write_text("[" * 100_000), "nested too deeply"),
        "deep.trn": (lambda path: path.write_text("{ " * 100_000 + "(u_1)"), "levels of braces"),
        "wide.trn": (lambda path: path.write_text("{ " + "{ a / b } " * 60 + "} (u_1)"), "readings of one alternation"),
        "stray.xlsx": (stray_cell, "cells"),
        "wide.csv": (lambda path: path.write_text("a," * 100_000), "columns"),
        "long.txt": (lambda path: path.write_text("word " * (limits.RECORDING_WORDS + 1)), "1,000,000 words"),
    }
    for name, (make, _) in cases.items():
        make(tmp_path / name)
    run = subprocess.run(
        [sys.executable, "-c", CAPPED, *(tmp_path / name for name in cases)], capture_output=True, text=True
    )
    assert run.returncode == 0, run.stderr
    for (name, (_, cause)), message in zip(cases.items(), run.stdout.splitlines(), strict=True):
        assert name in message
        assert cause in message
