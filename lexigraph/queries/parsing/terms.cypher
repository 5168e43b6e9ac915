// The terms that some imports have for each key, and how much those say of them.
UNWIND $keys AS key
MATCH (term:Term {key: key}) USING INDEX term:Term(key) WHERE term.lang = $lang
MATCH (near:Neighbourhood {of: $lang + ':' + term.name}) USING INDEX near:Neighbourhood(of)
WHERE near.import_id IN $imports
RETURN key, term.name AS name, sum(near.strength) AS strength
