"""A table as an Excel workbook."""

import io
from pathlib import Path

import xlsxwriter

from dipstats.reports.tables import Table

# A name such as `=1+1` must stay text.
_AS_TYPED = {
    "strings_to_formulas": False,
    "strings_to_urls": False,
    "nan_inf_to_errors": True,
    "in_memory": True,
    "default_date_format": "yyyy-mm-dd",
}


def write_xlsx(table: Table, path: Path) -> None:
    """Every row, unrounded, under one row of headings. The title and notes are a second sheet."""
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, _AS_TYPED) as book:
        sheet, about = book.add_worksheet("Table"), book.add_worksheet("About")
        bold = book.add_format({"bold": True})
        figures = book.add_format({"num_format": f"{0:.{table.decimals}f}"})
        for each in (sheet, about):
            each.add_write_handler(str, xlsxwriter.worksheet.Worksheet.write_string)
        sheet.write_row(0, 0, table.frame.columns, bold)
        for place, column in enumerate(table.frame):
            style = figures if column.dtype.is_float() else None
            sheet.write_column(1, place, column.to_list(), style)
        sheet.freeze_panes(1, 0)
        sheet.autofit()
        about.set_column(0, 0, 100, book.add_format({"text_wrap": True}))
        about.write(0, 0, table.title, bold)
        about.write_column(1, 0, table.notes)
    path.write_bytes(content.getvalue())
