// Some of the nodes that a retired import brought.
MATCH (near:Neighbourhood {import_id: $import_id})
WITH near LIMIT $limit
RETURN collect(near.of) AS ids
