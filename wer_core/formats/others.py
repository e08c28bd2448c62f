"""Files that hold no transcript, or none that can be read, named for what they are."""

from __future__ import annotations

import re
from http import HTTPStatus

from wer_core.formats.reading import AUDIO, Reading
from wer_core.formats.source import Source
from wer_core.formats.values import AUDIO_SUFFIX
from wer_core.formats.vendors.replies import describe
from wer_core.problems import InputError

_AUDIO = re.compile(rb"RIFF....WAVE|ID3[\x02-\x04]|fLaC|OggS\0|\0...ftyp|\x1a\x45\xdf\xa3|NIST_1A", re.DOTALL)
_REFUSED = {
    b"%PDF-": "a PDF. Export the transcript as .docx or .txt",
    b"{\\rtf": "Rich Text. Save it as .docx or plain text",
    b"\x1f\x8b": "a gzip archive. Unpack it, or use a zip",
    b"Rar!\x1a": "a RAR archive. Unpack it, or use a zip",
    b"7z\xbc\xaf": "a 7-Zip archive. Unpack it, or use a zip",
    b"\x89PNG": "an image, not a transcript",
    b"\xff\xd8\xff": "an image, not a transcript",
    b"ooBinaryFile": "a binary Praat file. Save the TextGrid as a text file",
    b"SQLite format 3": "a database or an Audacity project. Export the table as CSV, or the labels as text",
    **{b"%dSTL" % page: "EBU STL subtitles. Save it as SRT or WebVTT" for page in (437, 850, 860, 863, 865)},
}
_MARKUP = re.compile(r"<(?:\?xml|!doctype|html|error)", re.IGNORECASE)
_HTTP_ERRORS = "|".join(f"{status.value}:? {status.phrase}" for status in HTTPStatus if status >= 400)
_ERROR_TEXT = re.compile(
    rf"(?:HTTP\S* )?(?:Error:? )?(?:{_HTTP_ERRORS})|Internal Server Error|HTTP/[\d.]+ [45]\d\d.*"
    r"|(?:Error code|ERROR|Error): [45]\d\d\b.*|Traceback \(most recent call last\):"
)
_ERROR_PAGE = re.compile(r"<Error>.*?<Code>([^<]+)|<(?:title|h1)>\s*([45]\d\d\b[^<]*)", re.IGNORECASE | re.DOTALL)


def read_binary(source: Source) -> Reading | None:
    if _AUDIO.match(source.data) or AUDIO_SUFFIX.search(source.name):
        return Reading("Audio", companion=AUDIO)
    for start, kind in _REFUSED.items():
        if source.data[:20].removeprefix(b"\xef\xbb\xbf").startswith(start):
            raise InputError(f"it is {kind}.")
    if source.suffix == ".toml":
        raise InputError("it holds settings, not a transcript. Load a rules file on the Rules page, or with --rules.")
    return None


def read_error_page(source: Source) -> Reading | None:
    """What a failed download leaves in place of the transcript."""
    if source.head and _ERROR_TEXT.fullmatch(source.head[0]):
        cause = source.head[-1] if source.head[0].startswith("Traceback") else source.head[0]
        return Reading("Error message", failure=f"It holds an error message, not a transcript: {describe(cause)}")
    if source.head and _MARKUP.match(source.head[0]) and (error := _ERROR_PAGE.search(source.text[:5000])):
        return Reading("Error page", failure=f"The vendor replied with an error: {describe(error[1] or error[2])}")
    return None
