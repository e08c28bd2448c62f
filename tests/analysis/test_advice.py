import pandas as pd

import wer_core
from wer_core.analysis.advice import advice

SAID = "we asked Zofia to send the signed form back soon"


def test_advice_names_the_condition_and_the_terms_behind_the_errors():
    ids = [f"r{n}" for n in range(40)]
    conditions = pd.DataFrame({"line": ["telephone", "studio"] * 20}, ids)
    heard = ["we asked sofia to sand the signed farm back soon", SAID.replace("Zofia", "sofia")] * 20
    results = wer_core.evaluate(dict.fromkeys(ids, SAID), {"acme": dict(zip(ids, heard, strict=True))}, conditions)
    found = {item.title: item for item in advice(results)}
    assert "50% of the words and 75% of the errors" in found["Errors concentrate in one group: telephone"].finding
    vocabulary = found["Give the vendor a custom vocabulary"]
    assert (vocabulary.finding, vocabulary.examples) == ("1 name or term causes 50% of the errors of acme.", "Zofia")


def test_nothing_is_advised_on_a_stray_error():
    assert advice(wer_core.evaluate({"r": SAID}, {"acme": {"r": SAID.replace("soon", "son")}})) == []
