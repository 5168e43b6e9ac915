// The terms that a typed name may stand for: their strength, if a source in use has them, and lemmas.
MATCH (term:Term {key: $key}) USING INDEX term:Term(key)
WHERE $lang IS NULL OR term.lang = $lang
WITH term, COLLECT {
  MATCH (near:Neighbourhood {of: term.lang + ':' + term.name}) USING INDEX near:Neighbourhood(of)
  WHERE near.import_id IN $imports
  RETURN near.strength
} AS strengths
WITH term, strengths, reduce(sum = 0, strength IN strengths | sum + strength) AS strength
RETURN term.lang AS lang, term.name AS name, CASE WHEN strengths <> [] THEN strength END AS strength,
       COLLECT {
         WITH term WHERE strength = 0
         MATCH (term)-[link:LEMMA]->(lemma:Term {lang: term.lang}) WHERE coalesce(link.import_id, 0) IN $imports
         WITH lemma, min(link.weight) AS least, max(link.weight) AS weight WHERE least > 0
         RETURN lemma.name ORDER BY weight DESC, lemma.name
       } AS lemmas
