"""How sure the figures are: intervals for each WER, and paired tests between systems. See docs/statistics.md."""
