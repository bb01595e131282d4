"""What a single cell's text means, apart from numbers."""

import re

_MISSING = {"", "?", "na", "n/a", "n.a", "nan", "<na>", "null", "\\n"}
# Excel translates its errors: #VALUE! is #WERT! in German, and #N/A is #NV.
_EXCEL_ERROR = re.compile(r"#(n/[abd]|nv|[¡¿]?[^\W\d_]+(/0)?[!?])")
_NO_NUMBER = {"-", "--", "–", "—", "none", "missing", "unknown"}

_MONTH = r"(jan|feb|m[aä]r|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*\.?"
_CLOCK = r"\d{1,2}:\d\d(:\d\d([.,]\d+)?)? ?([ap]m)? ?(z|[a-z]{1,3}t|utc)? ?([-+]\d\d?:?\d*)?"
_DAYS = (
    r"\d{4}[-/.]\d\d?([-/.]\d\d?)?",
    r"\d{4}年\d\d?月\d\d?日",
    r"\d\d?[-/.] ?\d\d?[-/.] ?(\d\d|\d{4})",
    r"\d\d?/\d{4}",
    rf"\d\d?(st|nd|rd|th|\.)?[-/ ]?{_MONTH}([-/, ]*\d{{2,4}})?",
    rf"{_MONTH}[-/ ]\d\d?(st|nd|rd|th)?(,? ?\d{{2,4}})?",
)
_DATE = re.compile(rf"([a-z]{{3,9}},? )?({'|'.join(_DAYS)})(,?[ t]{_CLOCK})?|{_CLOCK}")


def is_missing(folded: str) -> bool:
    return folded in _MISSING or _EXCEL_ERROR.fullmatch(folded) is not None


def is_missing_number(folded: str) -> bool:
    """Among numbers "-" and "none" are gaps, though among words they can be answers."""
    return is_missing(folded) or folded in _NO_NUMBER


def is_date(folded: str) -> bool:
    return _DATE.fullmatch(folded) is not None
