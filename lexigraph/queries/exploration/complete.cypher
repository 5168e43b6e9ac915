// The best-known terms among the shortest whose key starts with a prefix.
MATCH (term:Term) USING INDEX term:Term(key) WHERE term.key STARTS WITH $prefix
WITH term, term.key AS key LIMIT 20000
WITH term, key ORDER BY size(key), key LIMIT 600
WHERE $lang IS NULL OR term.lang = $lang
MATCH (near:Neighbourhood {of: term.lang + ':' + term.name}) USING INDEX near:Neighbourhood(of)
WHERE near.import_id IN $imports
WITH near.of AS id, term.name = $typed AS is_typed, sum(near.strength) AS strength
RETURN id ORDER BY is_typed DESC, strength DESC, id LIMIT $limit
