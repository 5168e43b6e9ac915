// Which of an import's neighbourhoods differ from their new digests, and which it does not have yet.
UNWIND range(0, size(coalesce($ids, [])) - 1) AS i
OPTIONAL MATCH (near:Neighbourhood {of: $ids[i]}) USING INDEX near:Neighbourhood(of)
WHERE near.import_id = $import_id
WITH i, near WHERE near.digest IS NULL OR near.digest <> $digests[i]
RETURN collect($numbers[i]) AS stale, collect(CASE WHEN near IS NULL THEN $numbers[i] END) AS new
