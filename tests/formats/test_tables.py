import openpyxl
import pandas as pd
import pytest

from tests.formats.reads import one, read, rows, texts
from tests.formats.writers import saved
from wer_core.problems import InputError

CLEAN = {"id": ["007", "8"], "reference": ["None", "yes, NA"], "snr": ["1,5", ""]}


def table(content, name="a.csv"):
    (frame,) = read(content, name).tables.values()
    return frame.to_dict("list")


@pytest.mark.parametrize(
    "text",
    [
        'id,reference,snr\n007,None,"1,5"\n8,"yes, NA",\n',
        'id, reference, snr\n007, None, "1,5"\n8, "yes, NA"\n',
        "id;reference;snr\r\n007;None;1,5\r\n8;yes, NA;\r\n",
        "id|reference|snr\n007|None|1,5\n8|yes, NA|\n",
        "sep=;\nid;reference;snr\n007;None;1,5\n8;yes, NA\n",
        "id\treference\tsnr\n007\tNone\t1,5\n8\tyes, NA\t\n",
        "Results, March\n\nid;reference;snr\n007;None;1,5\n\n8;yes, NA;\n",
        ";Results;;;\n;Exported:;1 May;;\n;;;;\n;id;reference;snr;\n;007;None;1,5;\n;;;;\n;8;yes, NA;;\n",
        "Exported;1 May\nid;reference;snr\n007;None;1,5\nid;reference;snr\n8;yes, NA;\n",
    ],
)
@pytest.mark.parametrize("name", ["a.csv", "a.txt"])
def test_ordinary_mess_gives_the_clean_table(text, name):
    assert table(text, name) == CLEAN


@pytest.mark.parametrize("mark", ",\t")
def test_a_stray_quote_swallows_no_rows(mark):
    text = 'id|text\n1|"Stop\n2|now\n3|"Go" he said\n4|"""Then"" go"\n'.replace("|", mark)
    assert table(text)["text"] == ['"Stop', "now", '"Go" he said', '"Then" go']


@pytest.mark.parametrize("mark", ",\t")
def test_a_quoted_cell_may_span_lines(mark):
    assert table('id|text\n1|"a\nb"\n2|c\n'.replace("|", mark))["text"] == ["a\nb", "c"]


def test_an_unquoted_comma_is_reported_unless_only_one_column_can_hold_it():
    with pytest.raises(InputError, match="row 3 has 4 cells"):
        read("id,ref,hyp\n1,a,b\n2,yes, no,c\n", "a.csv")
    assert table("id,text\n1,yes, no, maybe\n2,a, b, c\n")["text"] == ["yes, no, maybe", "a, b, c"]
    assert table("reference\nyes, no\na, b\n") == {"reference": ["yes, no", "a, b"]}


def test_missing_and_repeated_headers():
    assert table("utt1,hello\nutt2,bye\n") == {"column 1": ["utt1", "utt2"], "column 2": ["hello", "bye"]}
    assert list(table(",text,text\n0,a,b\n")) == ["column 1", "text", "text (3)"]


def test_a_workbook_gives_its_visible_sheets():
    book = openpyxl.Workbook()
    for row in (["Results"], [], ["id", "reference", "snr"], ["007", "None", "1,5"], [], [8, "yes, NA"]):
        book.active.append(row)
    merged = book.create_sheet("long")
    for row in (["id", "vendor"], [1, "x"], [None, "y"]):
        merged.append(row)
    merged.merge_cells("A2:A3")
    book.create_sheet("empty")
    book.create_sheet("old").append(["a", "b"])
    book["old"].sheet_state = "hidden"
    reading = read(saved(book.save), "a.xlsx")
    tables = {name: frame.to_dict("list") for name, frame in reading.tables.items()}
    assert tables == {"Sheet": CLEAN, "long": {"id": ["1", "1"], "vendor": ["x", "y"]}}
    assert len(reading.stripped) == 2


def test_parquet_leaves_the_audio_unread():
    frame = pd.DataFrame({"audio": [{"bytes": b"\xff", "path": "a.wav"}], "text": [None], "rate": [8000]})
    assert table(saved(frame.to_parquet), "a.parquet") == {"audio": ["a.wav"], "text": [""], "rate": ["8000"]}


def test_common_voice_has_quoting_off_and_ids_without_an_extension():
    text = 'client_id\tpath\tsentence_id\tsentence\tage\nc\ta.mp3\t1\t"Stop\tteens\n'
    text += 'c\tb.mp3\t2\tnow"\t\nc\tc.mp3\t3\t"""Go,"" he said"\t\n'
    assert texts(text, "test.tsv") == {"a": '"Stop', "b": 'now"', "c": '"Go," he said'}
    assert read(text, "test.tsv").conditions.loc["a"].to_dict() == {"speaker": "c", "age": "teens"}


@pytest.mark.parametrize(
    "footer",
    [
        "Note: scored by Ann, Bo, Cy, and Di",
        "Average WER,,7%,by hand",
        "# exported, v1, by, me",
        "\nSource: reference, transcript, audio, file",
        "\nvendor,wer,cer,latency,cost\ngoogle,1,2,3,4",
    ],
)
def test_a_footer_stays_as_rows_under_the_same_header(footer):
    found = table(f"id,reference,google\nc1,a,b\nc2,c,d\n{footer}\n")
    assert list(found) == ["id", "reference", "google"]
    assert found["id"] == ["c1", "c2", *footer.strip().split("\n")]


def test_a_last_row_of_data_is_no_footer():
    with pytest.raises(InputError, match="row 5 has 4 cells"):
        read("id,ref,hyp\nc1,a,b\nc2,a,b\n\nc3,yes, no,c\n", "a.csv")


@pytest.mark.parametrize(
    "text",
    [
        "Line\tSpkr\tStTime\tContent\tEnTime\n1\tA\t0.5\tHi.\t1.9\n2\tA\t1.9\t(pause 0.2)\t2.1\n3\tB\t2.1\tYes.\t3.4",
        "Line,Speaker,Text\n1,A,Hi.\n2,B,Yes.\n",
        "Turn;Speaker;Utterance\n1.;A;Hi.\n2.;B;Yes.\n",
        "#,Speaker,Start Time,End Time,Transcript\n1,A,00:01,00:02,Hi.\n2,B,00:03,00:04,Yes.\n",
    ],
)
@pytest.mark.parametrize("name", ["a.csv", "a.txt"])
def test_numbered_turns_are_one_recording(text, name):
    assert rows(one(text, name), "segments", "speaker") == [("Hi.", "A"), ("Yes.", "B")]


@pytest.mark.parametrize(
    "text",
    [
        "id,speaker,text\n1,A,hi\n2,B,yes\n",
        "#,speaker,text\n1,A,hi\n2,B,yes\n",
        "line,speaker,text\n001,A,hi\n002,B,yes\n",
        "line,speaker,reference,google\n1,A,hi,hi\n2,B,yes,yes\n",
        "line,file,speaker,text\n1,a.wav,A,hi\n2,b.wav,B,yes\n",
        "line,start,end,text\n1,0,2.5,hi\n2,0,1.5,yes\n",
    ],
)
def test_ids_sides_and_clips_stay_a_table(text):
    assert list(table(text)) == text.split("\n")[0].split(",")


@pytest.mark.parametrize(
    "times",
    ["0;2000|2000;5000", "0.0;2000.0|2000.0;5000.0", "0;2\xa0000|2\xa0000;5\xa0000", "0;2|2;5", "0:00;0:02|2;5"],
)
def test_whole_seconds_are_told_from_milliseconds(times):
    text = "start;end;text\n" + "".join(f"{row};hi\n" for row in times.split("|"))
    assert rows(one(text, "a.csv"), "segments", "start", "end") == [("hi", 0, 2), ("hi", 2, 5)]


def test_a_start_that_is_no_time_is_named():
    assert "“n/a”" in read("start,text\nn/a,hi\n2.5,yes\n", "a.csv").notes[0]
