"""Parquet, as data sets are published."""

from __future__ import annotations

import pyarrow as pa
import pyarrow.compute as pc

from wer_core import limits
from wer_core.formats import grid, known_tables
from wer_core.formats.reading import Reading
from wer_core.formats.source import Source
from wer_core.problems import InputError


def read(source: Source) -> Reading | None:
    if not source.data.startswith(b"PAR1"):
        return None
    from pyarrow import parquet

    try:
        file = parquet.ParquetFile(pa.BufferReader(source.data))
        wanted = [name for field in file.schema_arrow if (name := _column(field))]
        grid.check_shape(file.metadata.num_rows, len(wanted))
        groups = (file.metadata.row_group(index) for index in range(file.metadata.num_row_groups))
        chunks = (group.column(index) for group in groups for index in range(group.num_columns))
        _check(sum(chunk.total_uncompressed_size for chunk in chunks if chunk.path_in_schema in wanted))
        # A repeated text is stored just once, so it is measured before it is written out for each row.
        table = parquet.ParquetFile(pa.BufferReader(source.data), read_dictionary=wanted).read(wanted).flatten()
        table.validate(full=True)
        _check(sum(_text_bytes(chunk) for column in table.columns for chunk in column.chunks))
        columns = [pc.cast(column, pa.large_string()).combine_chunks().fill_null("") for column in table.columns]
        names = [name.removesuffix(".path").replace("__index_level_0__", "") for name in table.column_names]
    except (pa.ArrowException, OSError, UnicodeError) as error:
        raise InputError(f"it is damaged, and cannot be opened as Parquet ({str(error).strip()[:100]}).") from error
    frame = grid.frame_of(names, [pc.utf8_trim_whitespace(column) for column in columns])
    return known_tables.reading("Parquet", {"": grid.Table(frame)})


def _check(size: int) -> None:
    limits.check_size(size, limits.DOCUMENT_BYTES, "it unpacks to")


def _text_bytes(chunk: pa.Array) -> int:
    if not pa.types.is_dictionary(chunk.type):
        return 0
    return int(pc.sum(pc.binary_length(chunk.dictionary.cast(pa.large_string())).take(chunk.indices)).as_py() or 0)


def _column(field: pa.Field) -> str | None:
    """Audio and lists are left unread, but for the path that is kept beside the audio."""
    if pa.types.is_struct(field.type) and field.type.get_field_index("path") >= 0:
        return f"{field.name}.path"
    return None if pa.types.is_nested(field.type) or "binary" in str(field.type) else str(field.name)
