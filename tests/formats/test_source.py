import pytest

from tests.formats.reads import read, said
from wer_core.problems import InputError

SHORT = {
    "cp1252": ["perché è più tardi", "Die Straße ist schön", "it’s “fine” – £5", "può ripetere per favore"],
    "cp1251": ["да", "Алло, добрый день", "счёт 25 рублей"],
    "gbk": ["你好", "今天天气很好", "打开 wifi 设置"],
    "big5": ["你好", "今天天氣很好", "請問您的帳號是多少"],
}


@pytest.mark.parametrize(("legacy", "text"), [(legacy, text) for legacy in SHORT for text in SHORT[legacy]])
def test_short_files_in_each_encoding(legacy, text):
    for encoding in (legacy, "utf-8", "utf-8-sig", "utf-16"):
        assert said(f"{text}\n".encode(encoding), "a.txt") == text


def test_a_terminals_colour_codes_are_not_speech():
    assert said("\x1b[32mthe\x1b[0m \x1b[31mend\x1b[0m", "a.txt") == "the end"


def test_the_end_of_file_mark_of_dos_is_not_speech():
    assert said(b"The lantern is green.\r\n\x1a", "a.txt") == "The lantern is green."


def test_one_accent_far_into_a_file_is_seen():
    assert said(("plain words " * 30_000 + "schön").encode(), "a.txt").endswith("schön")


def test_the_encoding_is_shown_and_can_be_chosen():
    data = "Привет".encode("koi8-r")
    assert said(data, "a.txt", encoding="koi8-r") == "Привет"
    assert read("Привет".encode("cp1251"), "a.txt").encoding == "cp1251"
    with pytest.raises(InputError, match="cannot be read as utf-8"):
        read(data, "a.txt", encoding="utf-8")
