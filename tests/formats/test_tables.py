import openpyxl
import pandas as pd
import pytest

from tests.formats.reads import read, texts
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
