import json

import pytest

from tests.intake.samples import SAID, assert_paired, csv, heard, laid_out, read, texts, workbook
from wer_core.intake.plan import Row


def wide(header, *extra):
    rows = [[name, said, heard(name, "acme"), heard(name, "zeta")] for name, said in SAID.items()]
    return [header, *([*row, *more] for row, *more in zip(rows, *extra, strict=True))]


@pytest.mark.parametrize(
    ("identifier", "reference"),
    [
        ("id", "reference"),
        ("FILE NAME", "Ground Truth"),
        ("Aufnahme", "Referenztext"),
        ("Registrazione", "Trascrizione manuale"),
        ("№ звонка", "Эталонный текст"),
        ("Fayl", "Asl matn"),
        ("编号", "参考文本"),
        ("utt", "text"),
        ("Vorgang", "Transcript"),
    ],
)
def test_a_column_per_vendor(identifier, reference):
    found = read({"t.csv": csv(wide([identifier, reference, "acme", "zeta", "noise"], ["Low", "low", "high"]))})
    assert_paired(found, "acme", "zeta")
    assert found.corpus.conditions["noise"].to_dict() == {"call1": "Low", "call2": "Low", "call3": "high"}


def test_other_columns_are_never_vendors():
    header = ["id", "reference", "acme", "zeta", "comment", "result", "human_checked", "google_wer", "company"]
    remarks = ["the line was rather noisy here today", "spoke very fast all through the call", "nothing to add to this"]
    extra = remarks, ["solved", "solved", "open"], ["yes", "no", "yes"], ["0.1", "0.2", "0.3"], ["A B", "C D E", "F"]
    found = read({"t.csv": csv(wide(header, *extra))})
    assert_paired(found, "acme", "zeta")
    assert list(found.corpus.conditions) == ["comment", "result", "human_checked", "company"]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1,5", "22,25", "3"], [1.5, 22.25, 3.0]),
        (["8000", "16 000", "44100"], [8000, 16000, 44100]),
        (["1.234,5", "2,5", "7"], [1234.5, 2.5, 7.0]),
        (["1,234.5", "2.5", "7"], [1234.5, 2.5, 7.0]),
        (["0:30", "1:02:03", "10:00"], [30.0, 3723.0, 600.0]),
        (["１２．５", "−2", "3"], [12.5, -2.0, 3.0]),
        (["007", "010", "123"], ["007", "010", "123"]),
        (["NA", "EU", "None"], ["NA", "EU", "None"]),
    ],
)
def test_conditions_are_typed(cells, expected):
    found = read({"t.csv": csv(wide(["id", "reference", "acme", "zeta", "Dauer"], cells), ";")})
    assert found.corpus.conditions["Dauer"].tolist() == expected


def test_an_ambiguous_comma_is_named():
    found = read({"t.csv": csv(wide(["id", "reference", "acme", "zeta", "rate"], ["16,000", "8,000", "8,000"]), ";")})
    assert "decimals or thousands" in found.warnings[0]


def test_a_word_among_numbers_is_named_and_a_spreadsheets_error_is_a_gap():
    rows = [[f"r{n}", "good day", "good way", n, n] for n in "1234"] + [["r5", "so", "#N/A", "about 5", "#DIV/0!"]]
    found = read({"t.csv": csv([["id", "reference", "acme", "age", "snr"], *rows])})
    assert any("“about 5” is no number" in warning for warning in found.warnings)
    assert found.corpus.conditions["snr"].sum() == 10
    assert texts(found.corpus.systems["acme"])["r5"] is None


def test_ids_and_words_stay_as_typed():
    found = read({"t.csv": "id,reference,google\n007,None,NA\n7,null,null\n8,so,\n"})
    assert texts(found.corpus.reference) == {"007": "None", "7": "null", "8": "so"}
    assert texts(found.corpus.systems["google"]) == {"007": "NA", "7": "null", "8": None}


def long_rows(*vendors):
    return [[name, vendor, heard(name, vendor), said, name[-1]] for vendor in vendors for name, said in SAID.items()]


@pytest.mark.parametrize("vendor", ["vendor", "Система", "Model name"])
def test_a_vendor_column(vendor):
    found = read({"t.csv": csv([["id", vendor, "hypothesis", "reference", "floor"], *long_rows("acme", "zeta")])})
    assert_paired(found, "acme", "zeta")
    assert found.corpus.conditions["floor"].tolist() == [1, 2, 3]


def test_a_vendor_column_without_ids():
    rows = [row[1:4] for row in long_rows("acme") + long_rows("zeta")[::-1]]
    assert_paired(read({"t.csv": csv([["system", "output", "reference"], *rows])}), "acme", "zeta")


def test_the_reference_among_the_vendors():
    rows = [row[:3] for row in long_rows("acme")] + [[name, "Human", said] for name, said in SAID.items()]
    assert_paired(read({"t.csv": csv([["file", "source", "text"], *rows])}), "acme")


@pytest.mark.parametrize("first", [0, 1])
def test_a_table_per_vendor(first):
    def table(vendor, names):
        rows = [["id", "reference", "hypothesis"], *([name, SAID[name], heard(name, vendor)] for name in names)]
        return [row[first:] for row in rows]

    tables = {"acme": table("acme", SAID), "zeta": table("zeta", reversed(SAID))}
    assert_paired(read({f"{name}.csv": csv(rows) for name, rows in tables.items()}), "acme", "zeta")
    assert_paired(read({"book.xlsx": workbook(**tables)}), "acme", "zeta")


def test_a_sheet_per_side_and_one_of_conditions():
    book = workbook(
        Reference=[["id", "text"], *SAID.items()],
        acme=[["id", "text"], *([name, heard(name, "acme")] for name in SAID)],
        zeta=[["id", "text"], *([name, heard(name, "zeta")] for name in SAID)],
        Calls=[["id", "noise"], ["call2", "high"], ["call1", "low"], ["call3", "low"]],
    )
    found = read({"book.xlsx": book})
    assert_paired(found, "acme", "zeta")
    assert found.corpus.conditions["noise"].tolist() == ["low", "high", "low"]


def test_sheets_of_more_recordings_with_the_same_numbers():
    header = ["№", "Эталон", "Яндекс"]
    ru = [["Отчёт за март"], [], header, [1, "добрый день", "добрый пень"], [2, "алло", "алло"], ["Итого"]]
    corpus = read({"book.xlsx": workbook(ru=ru, uz=[header, [1, "assalomu alaykum", "assalom alaykum"]])}).corpus
    assert texts(corpus.systems["Яндекс"]) == {"ru/1": "добрый пень", "ru/2": "алло", "uz/1": "assalom alaykum"}
    assert corpus.conditions["sheet"].tolist() == ["ru", "ru", "uz"]


def test_duplicate_ids_are_flagged_and_lose_nothing():
    rows = wide(["id", "reference", "acme", "zeta"])
    found = read({"t.csv": csv([*rows, ["call1", "one more", "one more", "one moor"]])})
    assert list(found.corpus.recordings) == [*SAID, "call1 (2)"]
    assert "duplicate id: “call1”" in found.warnings[0]


def test_rows_that_share_a_call_are_its_utterances():
    rows = [[call, turn, "hello there", "hello here"] for call in "ab" for turn in "123"]
    files = {
        "t.csv": csv([["call_id", "turn", "reference", "acme"], *rows]),
        "meta.csv": "call_id,line\na,gsm\nb,voip\n",
    }
    corpus = read(files).corpus
    assert list(corpus.recordings[2:4]) == ["a #3", "b #1"]
    assert corpus.conditions["call_id"].tolist() == list("aaabbb")
    assert corpus.conditions["line"].tolist() == ["gsm"] * 3 + ["voip"] * 3


def test_timed_rows_of_one_side_are_joined_by_recording():
    rows = [
        ["file", "start", "end", "text"],
        ["a", "10", "12", "there"],
        ["b", "0", "1", "bye"],
        ["a", "9", "10", "hello"],
    ]
    found = read({"reference/a.txt": "hello there", "reference/b.txt": "bye", "acme.csv": csv(rows)})
    assert found.corpus.systems["acme"].get("a").text.split() == ["hello", "there"]


def test_unclear_columns_are_asked_about_and_can_be_set():
    files = {"t.csv": csv(wide(["id", "anna", "acme", "zeta"]))}
    assert "which is the reference" in read(files).problems[0]
    assert_paired(read(files, reference="anna"), "acme", "zeta")
    assert_paired(read(files, {("t.csv", "anna"): Row("reference"), ("t.csv", "zeta"): Row("left out")}), "acme")


def test_a_conditions_table_joins_by_whichever_column_has_the_ids():
    rows = [
        ["No", "Audio", "Язык", "about"],
        *([str(n), f"{name.upper()}.mp3", "en", f"a b c d {n}"] for n, name in enumerate(SAID, 1)),
    ]
    found = read(laid_out("reference/{}.txt", acme="acme/{}.txt") | {"calls.csv": csv(rows)})
    assert_paired(found, "acme")
    assert found.corpus.languages.tolist() == ["en"] * 3


def test_a_manifest_holds_both_sides():
    lines = (
        {"audio_filepath": f"/a/{name}.wav", "duration": 2.5, "text": said, "pred_text": heard(name, "acme")}
        for name, said in SAID.items()
    )
    found = read({"acme.json": "\n".join(map(json.dumps, lines))})
    assert_paired(found, "acme")
    assert found.corpus.conditions["duration"].tolist() == [2.5] * 3


@pytest.mark.parametrize(
    ("table", "vendors", "conditions"),
    [
        ("id,reference,a,b,noise\n1,yes,yes,yeah,low\n2,no,no,know,high\n3,stop,top,stop,low\n", "ab", ["noise"]),
        (
            "id,Matn,a,b,Til\n1,salom dunyo,salom dunyo,салом дунё,uz\n2,rahmat sizga,rahmat siz,раҳмат сизга,uz\n",
            "ab",
            ["Til"],
        ),
        (
            "编号,参考,甲,乙,场景\n1,今天天气很好,今天天汽很好,今天天气很好啊,室内\n2,我要五毫克,我要五十毫克,我要,室外\n",
            "甲乙",
            ["场景"],
        ),
        ("call id,reference,a\ngood day 1,good day,good way\nthank you 2,thank you,thank ewe\n", "a", []),
        ("noise,reference,a\nlow,good day,good way\nhigh,thank you,thank ewe\n", "a", ["noise"]),
        ("id,reference,a\ngood day 1,good day,good way\nthank you 2,thank you,thank ewe\n", "a", []),
        (
            "Reference,Manual text,a\nT-1,good day to you,good way to you\nT-2,thank you very much,thank you much\n",
            "a",
            ["Reference"],
        ),
    ],
)
def test_roles_follow_from_the_cells_where_headers_say_little(table, vendors, conditions):
    corpus = read({"t.csv": table}).corpus
    assert (list(corpus.systems), list(corpus.conditions)) == (list(vendors), conditions)


def test_differing_references_in_a_long_table_are_flagged():
    rows = long_rows("acme", "zeta")
    rows[0][3], rows[4][3] = "", "something else"
    found = read({"t.csv": csv([["id", "vendor", "hypothesis", "reference", "floor"], *rows])})
    assert_paired(found, "acme", "zeta")
    assert "differing references for “call2”" in found.warnings[0]


def test_a_long_list_of_duplicates_is_counted_in_full():
    rows = [[f"r{n % 3000}", f"good day {n}", "good way"] for n in range(4500 - 1)]
    assert "and 1,495 more" in read({"t.csv": csv([["id", "reference", "acme"], *rows])}).warnings[0]


@pytest.mark.parametrize("title", ["file", "recording", "File name", "Aufnahme", "clip", "utterance"])
@pytest.mark.parametrize("reference", ["reference", "text"])
def test_clips_named_after_their_words_are_no_vendor(title, reference):
    rows = [[said, said, heard(name, "acme")] for name, said in SAID.items()]
    found = read({"t.csv": csv([[title, reference, "acme"], *rows])})
    assert_paired(found, "acme")
    assert list(found.corpus.recordings) == list(SAID.values())


def test_a_table_per_side_pairs_by_clips_named_after_their_words():
    reference = csv([["recording", "text"], *([said, said] for said in SAID.values())])
    acme = csv([["file", "hypothesis"], *([SAID[name], heard(name, "acme")] for name in reversed(SAID))])
    assert_paired(read({"reference.csv": reference, "acme.csv": acme}), "acme")


def test_a_column_of_utterances_may_be_the_reference():
    assert_paired(
        read({"t.csv": csv(wide(["id", "utterance", "acme", "zeta"]))}, reference="utterance"), "acme", "zeta"
    )


def test_accents_stored_apart_as_macos_does_change_no_id_or_condition():
    table = "file,text\nMu\u0308ller.wav,good day\nb.wav,so long\n"
    places = "file,place\nMu\u0308ller.wav,Café\nb.wav,Cafe\u0301\n"
    corpus = read({"reference.csv": table, "meta.csv": places, "acme/Müller.txt": "good", "acme/b.txt": "so"}).corpus
    assert corpus.systems["acme"].texts.to_pylist() == ["good", "so"]
    assert corpus.conditions["place"].tolist() == ["Café", "Café"]


@pytest.mark.parametrize(
    "vendor",
    [
        "whisper low cost",
        "Nova score",
        "Deepgram (low latency)",
        "Google speaker labels",
        "Vendor No 2",
        "Acme (language auto)",
    ],
)
def test_text_like_the_references_is_a_vendors_whatever_the_header(vendor):
    found = read({"t.csv": csv(wide(["id", "reference", vendor, "zeta"]))})
    assert (list(found.corpus.systems), found.warnings) == ([vendor, "zeta"], ())


def test_prose_under_an_unknown_header_is_flagged_and_not_scored():
    remarks = [
        "elderly caller with a very quiet voice and a dog",
        "recorded in a moving car with the radio on",
        "short one, and the audio cuts out twice near the end",
    ]
    found = read({"t.csv": csv(wide(["id", "reference", "acme", "zeta", "QA findings"], remarks), ";")})
    assert_paired(found, "acme", "zeta")
    assert "“QA findings” is not scored" in found.warnings[0]


@pytest.mark.parametrize(
    "footer",
    [
        ["Average WER", "", "0.08", "25%"],
        ["Note:", "Acme timed out on the second call", "", ""],
        ["", "Total", "3", "4"],
        ["", "", "0.1", "0.2"],
        ["Cost per hour", "$60", "$1.44", "$1.20"],
        ["Model used", "two typists", "latest long", "standard tier"],
        ["Prepared by", "Anna", "", ""],
        ["These figures are from the March trial", "", "", ""],
        ["Итого", "", "", ""],
    ],
)
def test_totals_and_notes_under_a_table_are_listed_and_not_scored(footer):
    found = read({"t.csv": csv([*wide(["id", "reference", "acme", "zeta"]), footer])})
    assert_paired(found, "acme", "zeta")
    assert "1 row left out" in found.notes[0]


@pytest.mark.parametrize(
    "row",
    [["call4", "no one heard this", "", ""], ["total", "in total", "in total", "a total"], ["call4", "", "5", ""]],
)
def test_a_last_row_that_is_a_recording_stays(row):
    assert len(read({"t.csv": csv([*wide(["id", "reference", "acme", "zeta"]), row])}).corpus.recordings) == 4


def test_a_row_left_out_of_a_table_without_ids_shifts_no_other():
    files = {
        "t.csv": csv([["reference"], *([said] for said in SAID.values())]),
        "acme.txt": "\n".join(heard(name, "acme") for name in SAID),
    }
    corpus = read(files, {"t.csv": Row(skipped=[1])}).corpus
    assert texts(corpus.systems["acme"]) == {"1": heard("call1", "acme"), "3": heard("call3", "acme")}


def test_a_folder_of_tables_of_numbered_turns_has_a_recording_per_file():
    def turns(said):
        return csv([["Line", "Spkr", "Content"], ["1", "a", said[:4]], ["2", "b", "so long"]], "\t")

    found = read(
        {f"reference/{name}.txt": turns(said) for name, said in SAID.items()} | laid_out("", acme="acme/{}.txt")
    )
    assert list(found.corpus.recordings) == list(SAID)
