"""Answer sheets: where everything is on one, the codes that identify it, its PDF, and what was read of it."""

PDF_NAME, JSON_NAME, ATTACHED_NAME = FILE_NAMES = (
    "answer-sheets.pdf",
    "answer-sheets.json",
    "papers-with-sheets.pdf",
)
# With no roster, this column of scanned.csv keeps each id as it was read, so that `id` can be corrected.
SHEET_HEADING = "scanned_as"
SCANNED_NAME = "scanned.csv"
# The cell of an answer that a person must read.
UNREAD = "?"
