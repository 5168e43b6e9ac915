// Whether an import places any node under another.
RETURN EXISTS {
  MATCH (near:Neighbourhood {import_id: $import_id})
  WHERE any(i IN range(0, size(near.types) - 1)
            WHERE near.types[i] IN ['IS_A', 'INSTANCE_OF', 'HAS_KIND', 'HAS_INSTANCE'] AND near.weights[i] > 0)
} AS found
