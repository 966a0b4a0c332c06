"""Tables of figures as files. Whatever is text stays text, in any spreadsheet program."""

import csv
import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from io import BytesIO, StringIO

WORKBOOK_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
#: Where a spreadsheet splits on semicolons or tabs, a cell can start inside one of ours.
_FORMULA = re.compile(r"""(?:\A|(?<=[;\t\r\n]))(?=[ "]{0,80}[=+\-@])|\A(?=[\t\r])""")
_WIDEST_COLUMN = 45


def csv_of(rows: Iterable[Iterable[object]]) -> str:
    """Without the byte order mark, Excel would garble all but English."""
    text = StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(map(_never_a_formula, row) for row in rows)
    return "\ufeff" + text.getvalue()


def _never_a_formula(cell: object) -> object:
    return _FORMULA.sub("'", cell) if isinstance(cell, str) else cell


def workbook_of(sheets: Mapping[str, Sequence[Sequence[object]]], heading_rows: int = 1) -> bytes:
    """`heading_rows` is for the first sheet. The others have one."""
    from xlsxwriter import Workbook

    file = BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            sheet.freeze_panes(heading_rows, 0)
            styles = {
                (is_heading, is_date): book.add_format(
                    {"bold": is_heading, "num_format": "yyyy-mm-dd" if is_date else "General"}
                )
                for is_heading in (False, True)
                for is_date in (False, True)
            }
            for y, row in enumerate(rows):
                for x, cell in enumerate(row):
                    write = sheet.write_string if isinstance(cell, str) and cell else sheet.write
                    write(y, x, cell, styles[y < heading_rows, isinstance(cell, date)])
            for x, column in enumerate(zip(*rows[:100], strict=False)):
                sheet.set_column(x, x, min(_WIDEST_COLUMN, 3 + max(len(str(c)) for c in column)))
            heading_rows = 1
    return file.getvalue()
