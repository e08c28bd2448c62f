"""The work done ahead runs in a thread, where a failure would go unseen."""

from importlib import import_module

import pytest

import wer_core
from pages.common.ahead import PAGES
from wer_core import demo
from wer_core.pipeline import Pipeline


def steps(results):
    return {page: len(list(import_module(f"pages.{page}").prepare(results))) for page in PAGES}


def test_every_page_prepares_something_for_the_demo():
    assert all(steps(Pipeline().evaluate(demo.project())).values())


@pytest.mark.parametrize(("said", "heard"), [("", ""), ("", "hello"), ("good day", "good day"), ("good day", None)])
def test_without_critical_errors_there_are_no_charts_to_prepare(said, heard):
    assert steps(wer_core.evaluate({"a": said}, {"vendor": {"a": heard}}))["errors"] == 0
