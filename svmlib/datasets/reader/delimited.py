"""Rows of a CSV or TSV file."""

import csv
import io
from collections.abc import Iterator

import chardet
import clevercsv
from clevercsv.dialect import SimpleDialect

# Left to choose among all encodings, chardet reads short Western files as Baltic or Cyrillic.
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
_ENCODINGS = (*_UNICODE, "cp1252", "cp932", "cp949", "gb18030")
_SEPARATORS = (",", ";", "\t", "|")
_NOT_TEXT = "This is not a text or xlsx file: save the table as CSV or xlsx."


def delimited_rows(
    content: bytes, encoding: str | None, separator: str | None, notes: list[str]
) -> tuple[Iterator[list[str]], str]:
    """The rows, and the separator that was found between their cells."""
    if separator is not None and len(separator) != 1:
        raise ValueError(f"separator= must be one character, such as ';', not {separator!r}.")
    if encoding is None:
        encoding = _find_encoding(content, notes)
    try:
        text = io.TextIOWrapper(io.BytesIO(content), encoding)
        sample = "\n".join(text.read(50_000).split("\n")[:100])
    except (LookupError, UnicodeError) as error:
        raise _undecodable(encoding, error) from None
    text.seek(0)
    dialect = _find_dialect(sample) if separator is None else SimpleDialect(separator, '"', "")
    reader = csv.reader(
        text,
        dialect.to_csv_dialect(),
        quoting=csv.QUOTE_MINIMAL,  # The first quoted cell may come after the sample.
        escapechar=None,  # A backslash is text, as it is in a spreadsheet.
        skipinitialspace=True,
        strict=True,
    )
    return _checked(reader, encoding), reader.dialect.delimiter


def _find_encoding(content: bytes, notes: list[str]) -> str:
    found = chardet.detect(content, include_encodings=_ENCODINGS, max_bytes=len(content))
    if (encoding := found["encoding"]) is None:
        raise ValueError(_NOT_TEXT)
    if encoding.lower() not in _UNICODE:
        notes.append(f"Read the text as {encoding}. If letters look wrong, pass encoding=.")
    return encoding


def _find_dialect(sample: str) -> SimpleDialect:
    try:
        dialect = clevercsv.Detector().detect(sample, _SEPARATORS)
    except clevercsv.Error:  # It meets a zero byte.
        raise ValueError(_NOT_TEXT) from None
    if dialect is None or not dialect.delimiter:
        raise ValueError(
            "Found no commas, semicolons or tabs between columns. A table needs a label and a "
            "feature; if something else divides them, pass it, such as separator=' '."
        )
    return dialect


def _checked(reader: Iterator[list[str]], encoding: str) -> Iterator[list[str]]:
    done = 0
    try:
        for row in reader:
            done += 1
            yield row
    except UnicodeError as error:
        raise _undecodable(encoding, error) from None
    except csv.Error as error:
        raise ValueError(
            f"Row {done + 1} cannot be read ({error}): look there for a quotation mark that is "
            "not closed, or for spaces or text after a closing one."
        ) from None


def _undecodable(encoding: str, error: Exception) -> ValueError:
    return ValueError(
        f"The file cannot be read as {encoding} ({error}): "
        "save it as CSV UTF-8, or name its encoding with encoding=."
    )
