import pytest

import wer_core
from wer_core import Options
from wer_core.analysis.key_words.entities import entity_occurrences, entity_scores, spurious_entities
from wer_core.analysis.key_words.missed_terms import custom_vocabulary, occurrences_of, term_table, unspoken_terms
from wer_core.analysis.key_words.names import name_sources
from wer_core.pipeline import Pipeline
from wer_core.project import Project

DRUGS = Options(terms=(("Insulin glargin", "Drugs"), ("Ramipril", "Drugs"), ("Aspirin", "Drugs")))


def scored(references, hypotheses, language="en", **arguments):
    return wer_core.evaluate(
        dict(enumerate_ids(references)), {"v": dict(enumerate_ids(hypotheses))}, language=language, **arguments
    )


def enumerate_ids(texts):
    return ((f"r{n}", text) for n, text in enumerate(texts))


def counts(results):
    return {
        row["class"]: (row["expected"], row["right"], row["spurious"]) for _, row in entity_scores(results).iterrows()
    }


def test_an_entity_is_right_only_if_all_of_it_is():
    results = scored(
        ["We paid Anna Berger $5 million.", "Ask Anna Berger for 12 boxes.", "They sent twenty boxes."],
        ["we paid anna burger five million dollars", "ask anna berger for 12 boxes", "they sent twenty five boxes"],
    )
    assert counts(results) == {"Numbers": (2, 1, 1), "Amounts": (1, 1, 0), "Names": (2, 1, 0)}
    names = entity_scores(results).set_index("class").loc["Names"]
    assert (names.recall, names.precision, names.f1) == pytest.approx((0.5, 1, 2 / 3))
    wrong = entity_occurrences(results).query("~is_right")
    assert wrong[["recording", "position", "entity", "hypothesis"]].to_numpy().tolist() == [
        ["r0", 2, "anna berger", "anna burger"],
        ["r2", 2, "twenty", "twenty five"],
    ]


def test_a_number_added_in_the_next_recording_spoils_nothing():
    assert counts(scored(["we need 12", "boxes"], ["we need 12", "7 boxes"])) == {"Numbers": (1, 1, 1)}


def test_the_users_terms_by_vendor_with_what_was_heard():
    results = scored(
        ["Sie spritzt Insulin glargin.", "Sie nimmt Ramipril.", "Er nimmt Ramipril.", "Er mag April."],
        ["Sie spritzt Insulin klar gehen.", "Sie nimmt Ramipril.", "Er nimmt Rahm April.", "Er mag Ramipril."],
        language="de",
        options=DRUGS,
    )
    assert counts(results)["Drugs"] == (3, 1, 1)
    described, recall = term_table(results, "Drugs")
    assert described.loc["Ramipril"].tolist() == ["Ramipril", 2, "rahm april (1)"]
    assert recall["v"].to_dict() == {"Insulin glargin": 0, "Ramipril": 0.5}
    assert spurious_entities(results, "v", "Drugs")[["recording", "position"]].to_numpy().tolist() == [["r3", 2]]
    assert unspoken_terms(results) == ["Aspirin"]
    assert "your list of terms (4 words)" in name_sources(results)


def test_the_vocabulary_has_names_terms_and_jargon_as_written():
    references = ["We met Zofia Nowak about the tacrolimus.", "Then Zofia Nowak raised the tacrolimus, and the price."]
    results = scored(
        references, ["we met sofia novak about a tack rolls", "then sofia nowak raised a tacos and a prize"]
    )
    assert custom_vocabulary(results, "v").to_numpy().tolist() == [["Zofia Nowak", 2, 2, 3], ["tacrolimus", 2, 2, 2]]
    assert occurrences_of(results, "v", "tacrolimus")["position"].tolist() == [6, 5]


def test_uploaded_tags_and_terms_are_used():
    rows = [("we", ""), ("sold", ""), ("blue", "'1'"), ("river", "'1'"), ("Widgets", ""), ("gadgets", ""), ("5", "'2'")]
    nlp = "token|speaker|ts|endTs|punctuation|case|tags|wer_tags\n" + "".join(
        f"{w}|0||||LC|[]|[{t}]\n" for w, t in rows
    )
    files = {
        "reference/a.nlp": nlp,
        "reference/a.wer_tag.json": '{"1": {"entity_type": "ORG"}, "2": {"entity_type": "MONEY"}}',
        "acme/a.txt": "we sold blue liver midgets gadgets 5",
        "terms.txt": "gadgets\n",
    }
    results = Pipeline().evaluate(Project(files={name: text.encode() for name, text in files.items()}, language="en"))
    assert counts(results) == {"Amounts": (1, 1, 0), "Names": (1, 0, 0), "Your terms": (1, 1, 0)}
    assert results.errors["critical"].tolist() == ["name", ""]
    assert "entity tags (2 words)" in name_sources(results)
