// The documents that have one of these among their nearest.
UNWIND $keys AS key
MATCH (:Document {lexigraph_key: key})<-[:NEAR]-(other)
RETURN collect(DISTINCT other.number) AS numbers
