// The terms that a source in use has for each key, with their strength and their candidate lemmas.
CYPHER replan=skip
UNWIND $keys AS key
MATCH (term:Term {key: key}) USING INDEX term:Term(key) WHERE term.lang = $lang
WITH key, term, COLLECT {
  MATCH (near:Neighbourhood {of: $lang + ':' + term.name}) USING INDEX near:Neighbourhood(of)
  WHERE near.import_id IN $imports
  RETURN near.strength
} AS strengths
WHERE strengths <> []
RETURN key, term.name AS name, reduce(sum = 0, strength IN strengths | sum + strength) AS strength,
       COLLECT {
         MATCH (term)-[link:LEMMA]->(lemma:Term) WHERE coalesce(link.import_id, 0) IN $imports
         WITH lemma, min(link.weight) AS least, max(link.weight) AS weight WHERE least > 0
         RETURN [lemma.name, weight, COLLECT {
           MATCH (lemma)-[tagged:PART_OF_SPEECH|HAS_SENSE]->(kind:Tag|Synset)
           WHERE tagged.weight > 0 AND coalesce(tagged.import_id, 0) IN $imports
           RETURN coalesce(kind.pos, kind.name) ORDER BY tagged.weight DESC
         }]
         ORDER BY weight DESC, lemma.name
       } AS lemmas
