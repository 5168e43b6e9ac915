// For each name that no source has as a term, the first of its ids that is a concept in use.
UNWIND $rows AS row
WITH row WHERE NOT EXISTS { (:Neighbourhood {of: row.term}) }
CALL (row) {
  UNWIND row.ids AS id
  MATCH (concept:Concept {id: id})
  WHERE EXISTS { (near:Neighbourhood {of: id}) WHERE near.import_id IN $imports }
  RETURN concept LIMIT 1
}
RETURN row.term AS written, concept.id AS id, head([label IN labels(concept) WHERE label <> 'Concept']) AS label
