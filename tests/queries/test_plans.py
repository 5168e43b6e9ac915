from pathlib import Path

from lexigraph.queries import statements

GROWING = ("Contribution", "Participant", "Term", "Neighbourhood")


def steps(plan):
    yield plan["operatorType"], plan["args"].get("Details", "")
    for child in plan.get("children", []):
        yield from steps(child)


def test_a_plan_that_is_kept_scans_nothing_that_grows(empty):
    texts = [
        path.read_text("utf-8") for path in Path(statements.__file__).parent.glob("*/*.cypher")
    ]
    kept = [text for text in texts if "CYPHER replan=skip" in text]
    assert kept
    with empty.graph.session() as session:
        for text in kept:
            for operator, details in steps(session.run(f"EXPLAIN {text}").consume().plan):
                is_small = "ByLabelScan" in operator and not details.endswith(GROWING)
                assert is_small or "Scan" not in operator, text
