// The gloss of each concept that has one.
UNWIND $ids AS id
MATCH (concept:Concept {id: id}) WHERE concept.gloss IS NOT NULL
RETURN id, concept.gloss AS gloss
