from pathlib import Path

FIXTURES = Path(__file__).parent / "fixtures"
SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


def cypher(store, query, **parameters):
    """The rows of a query, as tuples."""
    with store.graph.session() as session:
        return [tuple(record) for record in session.run(query, parameters)]


def relationships(store):
    """Every relationship between terms and concepts, whether in use or not."""
    return sorted(
        cypher(
            store,
            "MATCH (a:Term|Concept)-[r]->(b) RETURN a.name, type(r), b.name, r.weight, r.source",
        ),
        key=str,
    )


def linked(store, name, lang="fr"):
    """The names that a term's positive links lead to, as the services see them."""
    from lexigraph.records import local_name
    from lexigraph.services.text.lexicon import Lexicons

    links = Lexicons(store.graph).current(lang).links([f"{lang}:{name}"])
    return {local_name(k.target) for found in links.values() for k in found if k.weight > 0}
