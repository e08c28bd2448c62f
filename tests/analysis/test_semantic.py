import pytest

import wer_core
from wer_core.analysis import semantic

needs_model = pytest.mark.skipif(not semantic.is_installed(), reason=f"needs the optional extra: {semantic.INSTALL}")


@needs_model
def test_the_real_model_tells_a_paraphrase_from_a_change_of_subject():
    references = {"en": "I would like to cancel my order", "ru": "Я хочу отменить свой заказ", "same": "Good morning"}
    systems = {
        "paraphrase": {
            "en": "I want to call off my purchase",
            "ru": "Мне нужно отказаться от заказа",
            "same": "good morning",
        },
        "garbled": {
            "en": "I would like to counsel my daughter",
            "ru": "Я хочу отметить свой юбилей",
            "same": "good morning",
        },
    }
    progress = []
    table = semantic.semantic_distances(wer_core.evaluate(references, systems), progress=progress.append)
    distance, wer = (table.pivot(index="recording", columns="system", values=name) for name in ("distance", "wer"))
    for recording in "en", "ru":
        assert wer.loc[recording, "paraphrase"] > wer.loc[recording, "garbled"]
        assert distance.loc[recording, "paraphrase"] < distance.loc[recording, "garbled"]
    assert distance.loc["same"].tolist() == [0, 0] and progress


@needs_model
def test_a_long_recording_is_cut_into_passages_that_cover_it():
    said = " ".join(f"word{letter}{other}" for letter in "abcdefghij" for other in "abcdefghij")
    heard = said.replace("wordaa ", "").replace("wordjj", "wordjj not really")
    results = wer_core.evaluate({"empty": "", "r": said}, {"v": {"empty": "hi", "r": heard}}, language="en")
    table = semantic.semantic_distances(results)
    assert " ".join(table["reference"]) == said and " ".join(table["hypothesis"]) == heard
    assert table["wer"].tolist() == pytest.approx([1 / 33, 0, 2 / 34]) and table["critical"].tolist() == [0, 0, 1]
    assert len(semantic.semantic_distances(results, most=2)) == 2


def test_without_the_extra_the_message_says_how_to_get_it(monkeypatch):
    monkeypatch.setattr(semantic, "is_installed", lambda: False)
    with pytest.raises(wer_core.InputError, match="pip install"):
        semantic.semantic_distances(wer_core.evaluate({"r": "a"}, {"v": {"r": "b"}}))
