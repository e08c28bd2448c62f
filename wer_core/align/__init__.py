"""From paired transcripts to alignments: tokens, a first alignment, respelling, and the final alignment."""
