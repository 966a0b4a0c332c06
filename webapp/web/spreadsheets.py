"""Tables of figures as files. Whatever is text stays text, in any spreadsheet program."""

import csv
import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from io import BytesIO, StringIO
from itertools import chain, islice
from typing import IO

WORKBOOK_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
#: Where a spreadsheet splits on semicolons or tabs, a cell can start inside one of ours.
_FORMULA = re.compile(r"""(?:\A|(?<=[;\t\r\n]))(?=[ "]{0,80}[=+\-@])|\A(?=[\t\r])""")
_WIDEST_COLUMN = 45


def csv_of(rows: Iterable[Iterable[object]]) -> str:
    write_csv(text := StringIO(), rows)
    return text.getvalue()


def write_csv(file: IO[str], rows: Iterable[Iterable[object]]) -> None:
    file.write("\ufeff")  # without which Excel would garble all but English
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(map(_never_a_formula, row) for row in rows)


def _never_a_formula(cell: object) -> object:
    return _FORMULA.sub("'", cell) if isinstance(cell, str) else cell


def workbook_of(sheets: Mapping[str, Iterable[Sequence[object]]], heading_rows: int = 1) -> bytes:
    """`heading_rows` is for the first sheet. The others have one."""
    from xlsxwriter import Workbook

    file = BytesIO()
    with Workbook(file, {"constant_memory": True}) as book:
        for name, every in sheets.items():
            top = list(islice(rest := iter(every), 100))
            sheet = book.add_worksheet(name)
            sheet.freeze_panes(heading_rows, 0)
            styles = {
                (is_heading, is_date): book.add_format(
                    {"bold": is_heading, "num_format": "yyyy-mm-dd" if is_date else "General"}
                )
                for is_heading, is_date in ((True, False), (True, True), (False, True))
            }
            for y, row in enumerate(chain(top, rest)):
                for x, cell in enumerate(row):
                    style = styles.get((y < heading_rows, isinstance(cell, date)))
                    if cell != "":
                        write = sheet.write_string if isinstance(cell, str) else sheet.write
                        write(y, x, cell, style)
            for x, column in enumerate(zip(*top, strict=False)):
                sheet.set_column(x, x, min(_WIDEST_COLUMN, 3 + max(len(str(c)) for c in column)))
            heading_rows = 1
    return file.getvalue()
