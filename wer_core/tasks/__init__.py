"""Measures for tasks in which WER is only part of the answer, gathered for the pages, the report and the command."""
