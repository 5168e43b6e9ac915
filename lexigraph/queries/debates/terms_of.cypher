// The terms that some contributions point to: those that a change may leave unused.
UNWIND $ids AS id
MATCH (:Contribution {key: $uid + id})-[:HAS_TERM]->(term)
RETURN collect(DISTINCT elementId(term)) AS terms
