// The terms of each look-up key in some lexical imports: their strength and their parts of speech.
UNWIND $keys AS key
MATCH (term:Term {key: key}) USING INDEX term:Term(key) WHERE term.lang = $lang
MATCH (near:Neighbourhood {of: $lang + ':' + term.name}) USING INDEX near:Neighbourhood(of)
WHERE near.import_id IN $imports
WITH key, term, sum(near.strength) AS strength
RETURN key, term.name AS name, strength,
       COLLECT {
         MATCH (term)-[link:PART_OF_SPEECH|HAS_SENSE]->(kind:Tag|Synset)
         WHERE link.weight > 0 AND link.import_id IN $imports
         RETURN [coalesce(kind.pos, kind.name), link.weight]
       } AS tags
