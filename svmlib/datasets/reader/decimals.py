"""Is 1,234 a thousand? The other cells of the column may say, or else the other columns."""

from svmlib.datasets.reader.columns import Column
from svmlib.datasets.reader.wording import quoted

_MARKS = {".": "point", ",": "comma"}


def settle_decimals(columns: list[Column], decimal: str | None, separator: str) -> None:
    """Give each doubtful cell its value. Where nothing settles it, the column keeps its doubt."""
    in_file = set().union(*(column.marks for column in columns))
    for column in columns:
        if len(column.marks) == 2:
            column.notes.append(f"{quoted(column.name)} mixes decimal points and decimal commas.")
        if (doubt := column.doubt) is None:
            continue
        marks = {decimal} if decimal else column.marks or in_file
        if not marks and separator == "," and "." in doubt.cell:
            column.doubt = None
        elif len(marks) == 1:
            (mark,) = marks
            column.values = doubt.with_comma if mark == "," else column.values
            column.doubt = None
            if not decimal and mark not in doubt.cell:
                column.notes.append(
                    f"Took {doubt.cell} in {quoted(column.name)} for thousands, since other "
                    f"cells have a decimal {_MARKS[mark]}. If wrong, pass decimal=."
                )


def require_settled(column: Column) -> None:
    if (doubt := column.doubt) is not None:
        mark, other = (",", ".") if "," in doubt.cell else (".", ",")
        raise ValueError(
            f"Is {doubt.cell} in row {doubt.row} of {quoted(column.name)} in the thousands? "
            f"If so, pass decimal='{other}'. If its {_MARKS[mark]} is a decimal {_MARKS[mark]}, "
            f"pass decimal='{mark}'."
        )
