// What a reader is shown of the concepts with these ids.
UNWIND $ids AS id
MATCH (concept:Concept {id: id})
RETURN id, concept.name AS name, concept.gloss AS gloss, [label IN labels(concept) WHERE label <> 'Concept'][0] AS kind
