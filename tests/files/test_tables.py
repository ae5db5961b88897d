import datetime
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from examsmith.errors import InputError
from examsmith.files.tables import Cell, csv_bytes, read_table


def read(folder, data):
    (folder / "table").write_bytes(data)
    return read_table(folder / "table")


@pytest.mark.parametrize(
    "text",
    [
        'id,a,b\n007,"0,5","1,5"\n',
        "id;a;b\r\n007;0,5;1,5\r\n",
        "id\ta\tb\n007\t0,5\t1,5",
        "sep=;\nid;a;b\n007;0,5;1,5\n",
        'id, a, b,,\n\n,,\n007 , "0,5", "1,5"\n',
    ],
)
def test_any_delimiter_gives_the_same_cells(tmp_path, text):
    assert [row.texts for row in read(tmp_path, text.encode())] == [("id", "a", "b"), ("007", "0,5", "1,5")]


def test_rows_keep_their_spreadsheet_numbers(tmp_path):
    assert [row.number for row in read(tmp_path, b'title\n\n"a\nb",c\n,\nd,e\n')] == [1, 3, 5]


def test_a_workbook_keeps_what_each_cell_was(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["A cover note"])
    sheet = book.create_sheet("Answers")
    sheet.append(["007", 7, 123, 0.1 + 0.2, 0.63, datetime.datetime(2026, 3, 10)])
    sheet.append(["a", "b"])
    sheet["C1"].number_format, sheet["E1"].number_format = "00000", "0%"
    book.save(tmp_path / "book.xlsx")
    assert read_table(tmp_path / "book.xlsx")[0].cells == (
        Cell("007"),
        Cell("7", "number"),
        Cell("00123", "number"),
        Cell("0.3", "number"),
        Cell("0.63", "percent"),
        Cell("2026-03-10", "date"),
    )


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'id,name\n1,"Ada\n2,Bo\n', "row 2: not valid CSV"),
        (b"PK\x03\x04 cut short", "not a readable .xlsx"),
        (b"\xd0\xcf\x11\xe0", "Excel 97-2003"),
        (b"a\n" * 100_001, "limit is 100,000 rows"),
    ],
    ids=["open quote", "damaged workbook", "old workbook", "too long"],
)
def test_a_bad_table_is_refused_with_its_cause(tmp_path, data, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, data)


def test_formulas_are_disarmed_and_numbers_are_not():
    row = ["=1+1", "+A1", "@SUM(1)", "-A1", "-0.5", -2, None]
    assert csv_bytes([row]) == b"'=1+1,'+A1,'@SUM(1),'-A1,-0.5,-2,\r\n"


def test_accents_get_the_mark_that_excel_needs():
    assert csv_bytes([["é"]]) == b"\xef\xbb\xbf\xc3\xa9\r\n"


cells = st.text("ab1 ,;\t\n\"'=+-@é√", min_size=1).map(str.strip).filter(bool)


@given(st.lists(st.tuples(cells, cells), max_size=4))
def test_what_is_written_reads_back(tmp_path_factory, rows):
    rows = [("id", "name"), *rows]
    assert [row.texts for row in read(tmp_path_factory.mktemp("csv"), csv_bytes(rows))] == rows


def test_other_delimiters_inside_cells_of_several_lines_do_not_count(tmp_path):
    path = tmp_path / "report.csv"
    path.write_text('name,question\nAda,"a; b\nc; d\ne; f\ng; h"\n', encoding="utf-8")
    assert [row.texts for row in read_table(path)] == [
        ("name", "question"),
        ("Ada", "a; b\nc; d\ne; f\ng; h"),
    ]


def damaged_workbook(folder, old, new):
    book = openpyxl.Workbook()
    book.active.append(["weight"])
    book.active.append([1.5])
    book.save(folder / "good.xlsx")
    with zipfile.ZipFile(folder / "good.xlsx") as good, zipfile.ZipFile(folder / "bad.xlsx", "w") as bad:
        for name in good.namelist():
            bad.writestr(name, good.read(name).replace(old, new))
    return folder / "bad.xlsx"


def test_a_workbook_that_names_a_row_past_the_last_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"bad\.xlsx is too large"):
        read_table(damaged_workbook(tmp_path, b'<row r="2"', b'<row r="99999999999"'))


def test_a_number_past_a_float_is_an_error_cell(tmp_path):
    assert read_table(damaged_workbook(tmp_path, b"<v>1.5<", b"<v>1e999<"))[1].cells == (Cell("#NUM!"),)


def test_a_whole_number_past_a_float_keeps_its_digits(tmp_path):
    digits = "9" * 400
    book = damaged_workbook(tmp_path, b"<v>1.5<", f"<v>{digits}<".encode())
    assert read_table(book)[1].cells == (Cell(digits, "number"),)
