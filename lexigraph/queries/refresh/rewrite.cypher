// Replace neighbourhoods, given as rows of id, strength, digest and four parallel lists.
UNWIND $rows AS row
CALL (row) {
  MATCH (near:Neighbourhood {of: row[0]}) USING INDEX near:Neighbourhood(of)
  WHERE near.import_id = $import_id
  DELETE near
}
CREATE (:Neighbourhood {
  of: row[0], import_id: $import_id, strength: row[1], digest: row[2],
  ids: row[3], types: row[4], weights: row[5], strengths: row[6]
})
