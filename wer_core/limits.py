"""The largest input that the product takes. Each limit is far above real use, and is checked before the costly work."""

from wer_core.problems import InputError

MEGABYTE = 1024 * 1024

UPLOAD_BYTES = 1024 * MEGABYTE
UNPACKED_BYTES = 2048 * MEGABYTE  # of a zip, with the zips inside it, or of a folder
DOCUMENT_BYTES = 512 * MEGABYTE  # of a workbook, Word or Parquet file once uncompressed
FILES = 200_000
ZIP_DEPTH = 3
FOLDER_DEPTH = 32
CELLS = 50_000_000
COLUMNS = 2_000
RECORDING_WORDS = 1_000_000  # about 100 hours of speech
ALTERNATION_DEPTH = 20
ALTERNATION_CHOICES = 1_000


def check(amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise InputError(f"it has {amount:,} {what}, and the limit is {limit:,}.")


def check_size(size: int, limit: int, what: str = "it is") -> None:
    if size > limit:
        raise InputError(f"{what} {-(-size // MEGABYTE):,} MB, and the limit is {limit // MEGABYTE:,} MB.")
