"""The one reader of users' tables: CSV, plain lines, spreadsheets, JSON Lines and JSON arrays.

with open_table("relations.csv", expected=["source", "relation", "target"]) as table:
    source = table.find("source")
    for row in table.rows:
        print(row.line, row.text(source))
"""

from lexigraph.tables.opening import open_table
from lexigraph.tables.table import Reject, Row, Table, column_key

__all__ = ["Reject", "Row", "Table", "column_key", "open_table"]
