from pathlib import Path

FIXTURES = Path(__file__).parent / "fixtures"
SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


def cypher(store, query, **parameters):
    """The rows of a query, as tuples."""
    with store.graph.session() as session:
        return [tuple(record) for record in session.run(query, parameters)]
