"""Reads one sheet of an Excel workbook."""

import io
import warnings
import zipfile
from itertools import islice

from fragata_game import Refusal
from fragata_server.games.hangman.lists.sheet import Row, Sheet, sheet_of, trimmed
from fragata_shared.hangman.wire import MAX_SHEETS
from fragata_shared.text import excerpt

ZIP = b"PK\3\4"
MAX_UNPACKED_MIB, MAX_ROWS, MAX_COLUMNS = 16, 20_000, 50
#: Excel's own limit. Empty rows may be stored all the way down to it.
_LAST_ROW = 2**20


def not_a_list() -> Refusal:
    message = "This file cannot be read as a list: save it as .xlsx, CSV or text, or paste its words."
    return Refusal("illegal_move", "list_not_text", message)


def _too_large() -> Refusal:
    message = "A workbook has at most {rows} rows, and {size} MiB once unpacked. Save the list as CSV."
    return Refusal("illegal_move", "list_workbook_large", message, rows=MAX_ROWS, size=MAX_UNPACKED_MIB)


def read_workbook(data: bytes, chosen: int | None) -> Sheet:
    """Unless one is `chosen`, from 1, the sheet that was showing when it was saved."""
    import openpyxl  # takes a fifth of a second

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:  # it unpacks no more than a part says it holds
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_MIB * 2**20:
                raise _too_large()
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions that it does not keep
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            pages = book.worksheets
            chosen = chosen or (pages.index(book.active) + 1 if book.active in pages else 1)
            if chosen > len(pages):
                message = "There is no sheet {sheet}: the workbook has {sheets}."
                raise Refusal("bad_message", "no_such_sheet", message, sheet=chosen, sheets=len(pages))
            page = pages[chosen - 1]
            page.reset_dimensions()  # some programs write wrong ones
            rows = []
            values = islice(page.iter_rows(max_col=MAX_COLUMNS, values_only=True), _LAST_ROW)
            for number, row in enumerate(values, 1):
                if row.count(None) < len(row) and (cells := _cells(row)):
                    rows.append(Row(number, cells))
                if len(rows) > MAX_ROWS:
                    raise _too_large()
    except (Refusal, MemoryError):
        raise
    except Exception:  # the library has no one error for a damaged or foreign file
        raise not_a_list() from None
    names = tuple(excerpt(each.title) for each in pages[:MAX_SHEETS])
    return sheet_of(rows)._replace(names=names, number=chosen) if len(names) > 1 else sheet_of(rows)


def _cells(values: tuple[object, ...]) -> tuple[str, ...]:
    cells = trimmed(["" if value is None else str(value).strip() for value in values])
    return () if cells and cells[0].startswith("# ") else cells
