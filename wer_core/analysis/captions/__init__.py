"""Subtitles and live captions."""
