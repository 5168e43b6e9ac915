// The concepts that have each id, or that are synsets of the row's key with one of its names.
UNWIND $rows AS row
CALL (row) {
  MATCH (concept:Concept) WHERE concept.id IN row.ids
    AND EXISTS { (near:Neighbourhood {of: concept.id}) WHERE near.import_id IN $imports }
  RETURN concept
  UNION
  MATCH (term:Term {key: row.key})-[link:HAS_SENSE]->(concept:Synset) USING INDEX term:Term(key)
  WHERE concept.name IN row.names AND coalesce(link.import_id, 0) IN $imports
  RETURN concept
}
RETURN row.word AS word, elementId(concept) AS handle, concept.id AS id,
       head([label IN labels(concept) WHERE label <> 'Concept']) AS kind, concept.pos AS pos
