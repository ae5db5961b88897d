"""The quiz file's keys as forms, in an instructor's words. What a value may be is the quiz file's rule."""

from collections.abc import Sequence

from examsmith.authoring import Data
from examsmith.desk.document import Table
from examsmith.desk.fields import Field
from examsmith.engine import MAX_CHOICES, Family

_CREDIT = Field(
    "credit",
    "Part credit for traps",
    "pairs",
    "A line for each trap: its id, and the share of the points that it earns.",
    example="stop-short = 0.5",
)
_NEW_PAGE = Field("new_page", "Start on a new page", "switch")
_ID = Field("id", "Short name", help="It heads the problem's columns in files of answers and grades.")
_OPTIONS = Field(
    "choices",
    "Ask numbers as",
    "menu",
    choices={"": "A number to work out"} | {str(n): f"{n} options" for n in range(2, MAX_CHOICES + 1)},
)
_RANGES = Field("ranges", "Offer five ranges, as actuarial exams do", "switch")
_SEED = Field(
    "seed",
    "Kept variant",
    help="While this is filled, every student gets the same numbers. Empty it to vary.",
)


def quiz_form(blueprints: Sequence[str]) -> dict[str, list[Field]]:
    layouts = {"": "Room to work", "snug": "A few lines a part", "compact": "No room"}
    tables = {"": "Those that the problems need", "true": "Those, and the normal table", "false": "None"}
    mocks = {"": "None", "srm": "Exam SRM"} | {name: name for name in blueprints}
    return {
        "The paper": [
            Field("title", "Title"),
            Field("instructions", "Instructions", "text", "Printed under the title."),
            Field("minutes", "Minutes allowed", "number", "Printed on the paper."),
            Field("layout", "Space for answers", "menu", choices=layouts, usual="roomy"),
            Field("paper", "Paper size", "menu", choices={"": "Letter", "a4": "A4"}, usual="letter"),
            Field("z_table", "Statistical tables", "menu", choices=tables),
        ],
        "Cover, appendix and large print": [
            Field(
                "cover", "Cover page", "text", "It also gets lines for name and id, and a table of points."
            ),
            Field("appendix", "Appendix", "text", "Last pages, such as a formula sheet."),
            Field("large_print", "Students who get large print", "lines", "An id or a name on each line."),
        ],
        "Mock exam": [
            Field("blueprint", "Blueprint", "menu", "Its questions come before any that you add.", mocks),
            Field("questions", "Number of questions", "number", "Empty keeps the blueprint's own."),
        ],
        "Marking": [
            Field(
                "imprecise_credit",
                "Share of the points for an answer rounded too far",
                "number",
                example="0.5",
            ),
            _CREDIT,
            Field("shuffle", "Shuffle the options of my own questions on each paper", "switch"),
        ],
    }


def _part_label(family: Family, name: str) -> str:
    rules = (form.rules[name] for form in family.forms if name in form.rules)
    is_written = any(rule.fixed and rule.fixed().kind == "written" for rule in rules)
    return name.replace("_", " ").capitalize() + " (written)" * is_written


def data_columns(family: Family) -> str:
    """The columns of an instructor's file that it takes, in words. Empty if it takes none."""

    def described(data: Data) -> str:
        if isinstance(data.names, str):
            count = " to ".join(map(str, dict.fromkeys(data.widths)))
            return f"{count} columns" + ", with the response last" * (data.names == "terms")
        return ", then ".join(("series", "forecast")[: len(data.names)] if data.consecutive else data.names)

    return "; or ".join(dict.fromkeys(described(form.data) for form in family.forms if form.data))


def drawn_form(family: Family, table: Table) -> dict[str, list[Field]]:
    parts = {name: _part_label(family, name) for name in family.parts} | {"all": "All that can be asked"}
    traps = {"": "The commonest one"} | {id: trap.title for id, trap in family.trap_entries.items()}
    data = [
        Field("data", "Data file", help="Each student gets a small sample of its rows."),
        Field(
            "columns",
            "Columns to use",
            "list",
            f"Their headings, with commas between. It takes: {data_columns(family)}.",
        ),
        Field("rows", "Rows on each paper", "number"),
        Field(
            "decimal", "Decimal mark", "menu", choices={"": "As the file shows", ".": "Point", ",": "Comma"}
        ),
    ]
    unticked = "those in the preview are asked" if "like" in table else "they are chosen when you build"
    return {
        "What it asks": [
            Field("parts", "Parts", "ticks", f"With none ticked, {unticked}.", parts),
            *[Field("explain", "Add the written part", "switch")] * ("explain" in table),
            Field(
                "difficulty",
                "Difficulty",
                "menu",
                choices={"easy": "Easy", "": "Medium", "hard": "Hard"},
                usual="medium",
            ),
            _OPTIONS,
            _RANGES,
            Field(
                "points", "Points", "numbers", "A total, or one for each part: 2, 2, 4.", example="1 a part"
            ),
            Field("trap", "The trap that every paper tests", "menu", choices=traps),
        ],
        "Your own wording": [
            Field("title", "Heading", example=family.title),
            Field("context", "Story", "text", "It replaces the problem's own."),
            Field("names", "Words to replace in the story", "pairs", example="cases = vans"),
        ],
        "Your own data": data * bool(data_columns(family) or "data" in table),
        "Numbers that every paper shares": [
            Field(f"set.{name}", name.replace("_", " ").capitalize(), help=given.described)
            for name, given in family.declared.items()
        ],
        "More": [_SEED, _CREDIT, _NEW_PAGE, _ID],
    }


def own_form(table: Table) -> dict[str, list[Field]]:
    """All but its parts."""
    shared = [Field("points", "Points in all", "numbers"), Field("solution", "Shared working", "text")]
    return {
        "Question": [
            Field("title", "Heading", example="Optional"),
            Field("question", "Question", "text", r"Use *italics*, **bold**, and \( x^2 \) for a formula."),
        ],
        "Numbers that vary": [
            Field(
                "vary",
                "Variables",
                "values",
                "One on each line. Write << b >> in the question for b's value, and a formula as the answer.",
                example="b = 2 to 9 step 0.5\nlam = 1, 2, 3, 4",
            ),
            Field("where", "Conditions", "lines", "The values must meet each.", example="b > lam"),
            _OPTIONS,
            _RANGES,
            *[_SEED] * ("seed" in table),
        ],
        "More": [*shared * ("part" in table), _CREDIT, _NEW_PAGE, _ID],
    }


_UNITS = {"": "A plain number", "proportion": "A proportion", "money": "Money", "count": "A count"}
_ORDERS = {"": "As the quiz's settings say", "true": "Shuffled on each paper", "false": "As written"}
PART = {
    field.key: field
    for field in (
        Field("question", "What this part asks", "text"),
        Field("options", "Options", "lines", "One on each line. They are lettered A, B, C."),
        Field(
            "answer", "Right answer", help="A number, a formula, or the letter of each right option: A, C."
        ),
        Field("rubric", "Rubric", "lines", "What a full answer says, a point on each line."),
        Field("points", "Points", "number", example="1"),
        Field("solution", "Solution or model answer", "text"),
        Field("tolerance", "Tolerance", help="How far off an answer may be: 0.05, or 2%."),
        Field("unit", "The answer is", "menu", choices=_UNITS, usual="plain"),
        Field("shuffle", "Order of the options", "menu", choices=_ORDERS),
        Field("hint", "Hint", help="Shown only in a drill."),
        Field(
            "follows", "Builds on parts", "list", "A mistake carried from them is charged once.", example="a"
        ),
    )
}
WRONG = [
    Field("answer", "Wrong answer"),
    Field("id", "Its name", example="forgot to square"),
    Field("mistake", "This is what you get by…", example="adding the standard deviations"),
    Field("remedy", "How to avoid it", example="Optional"),
    Field("credit", "Share of the points that it earns", "number", "From 0 to 1: 0.5 is half.", example="0"),
]
