"""Reads a table of a CSV export into the form that the feed has: a list of texts for each cell."""

import csv
import re
from collections.abc import Iterator
from pathlib import Path

LISTS = {"aliases", "identifiers", "skills", "topics", "industries", "products", "former_products", "hashtags", "technologies"}
LONG_TEXTS = {"body", "description"}

# An export puts one apostrophe before what a spreadsheet would run,
FORMULA = re.compile("'+([\t\r\n]|[^\\S\x1c-\x1f]*[-=+@＝＋－＠])")
# and a pair around what an import would trim, or take for no value, or for a list that a program printed.
SPACE = "\t\n\v\f\r \x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
NO_VALUE = r"""\N NULL (null) (NULL) [NULL] <null> N/A n/a N/a n.a. N.A. <NA> NaN NaT #N/A n.a n/d N/D (none) (None) (blank) (empty)
    #REF! #VALUE! #NAME? #DIV/0! #NUM! #NULL! #ERROR! #SPILL! #CALC! NA na None none NONE Null null nil nan undefined ? - -- – —""".split()
PRINTED_LIST = re.compile(r"""[\[{]|character\(0\)\Z|c?\(u?['"]|(set)?\(\)\Z|array\(\[|(WrappedArray|ArraySeq|ArrayBuffer)\(""")

csv.field_size_limit(2**31 - 1)


def items(text: str) -> list[str]:
    return [re.sub(r"\\([\\|])", r"\1", item) for item in re.findall(r"(?:\\[\\|]|[^|])+", text)]


def is_wrapped(column: str, cell: str) -> bool:
    text = cell
    while len(text) > 1 and text[0] == text[-1] == "'":
        text = text[1:-1]
    if text == cell:
        return False
    if column in LISTS and (PRINTED_LIST.match(text) or any(item in NO_VALUE for item in items(text))):
        return True
    return text.strip(SPACE) in NO_VALUE or text.strip(SPACE) != text and column not in LONG_TEXTS


def values(column: str, cell: str) -> list[str]:
    if FORMULA.match(cell):
        cell = cell[1:]
    if is_wrapped(column, cell):
        cell = cell[1:-1]
    if column in LISTS:
        return items(cell)
    return [cell] if cell else []


def read_table(path: Path) -> tuple[list[str], Iterator[list[list[str]]]]:
    """Gives the columns and the rows."""

    def lines() -> Iterator[list[str]]:
        with path.open(encoding="utf-8", newline="") as file:
            yield from csv.reader(file)

    rows = lines()
    columns = next(rows)
    return columns, (list(map(values, columns, row)) for row in rows)
