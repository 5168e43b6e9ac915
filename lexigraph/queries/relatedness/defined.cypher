// The concepts with a gloss to which an import gives words in a language.
MATCH (term:Term)-[link:HAS_SENSE]->(concept:Concept)
WHERE link.import_id = $import_id AND term.lang = $lang AND concept.gloss IS NOT NULL
WITH DISTINCT concept ORDER BY concept.id
RETURN collect(elementId(concept)) AS handles
