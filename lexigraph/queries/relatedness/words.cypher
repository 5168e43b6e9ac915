// The terms of each look-up key, with their strength, their senses and their lemmas.
UNWIND $keys AS key
MATCH (term:Term {key: key}) USING INDEX term:Term(key) WHERE term.lang = $lang
RETURN key, elementId(term) AS handle, term.name AS name,
       COLLECT {
         MATCH (near:Neighbourhood {of: $lang + ':' + term.name}) USING INDEX near:Neighbourhood(of)
         WHERE near.import_id IN $imports
         RETURN near.strength
       } AS strengths,
       COLLECT {
         MATCH (term)-[link:HAS_SENSE]->(sense:Concept) WHERE coalesce(link.import_id, 0) IN $imports
         WITH sense, min(coalesce(link.weight, 50)) AS least, max(coalesce(link.weight, 50)) AS weight
         WHERE least > 0
         RETURN [elementId(sense), sense.id, head([label IN labels(sense) WHERE label <> 'Concept']),
                 sense.pos, weight]
       } AS senses,
       COLLECT {
         MATCH (term)-[link:LEMMA]->(lemma:Term) WHERE coalesce(link.import_id, 0) IN $imports
         WITH lemma, min(coalesce(link.weight, 50)) AS least WHERE least > 0
         RETURN lemma.name ORDER BY least DESC, lemma.name
       } AS lemmas
