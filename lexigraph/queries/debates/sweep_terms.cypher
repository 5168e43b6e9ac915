// Delete those of these terms that nothing points to and no source knows. One without a key is not ours.
UNWIND $terms AS id
MATCH (term:Term WHERE elementId(term) = id AND NOT EXISTS { (term)--() })
WHERE term.key IS NOT NULL AND NOT EXISTS { (:Neighbourhood {of: term.lang + ':' + term.name}) }
SET term.key = term.key  // takes the term's lock, so that the second look is final
WITH term WHERE NOT EXISTS { (term)--() }
DELETE term
