// Replace neighbourhoods, given as rows of id, strength, digest and four lists joined by U+001F.
UNWIND $rows AS row
CALL (row) {
  MATCH (near:Neighbourhood {of: row[0]}) USING INDEX near:Neighbourhood(of)
  WHERE near.import_id = $import_id
  DELETE near
}
CREATE (:Neighbourhood {
  of: row[0], import_id: $import_id, strength: row[1], digest: row[2],
  ids: split(row[3], '\u001F'), types: split(row[4], '\u001F'),
  weights: toFloatList(split(row[5], '\u001F')), strengths: toIntegerList(split(row[6], '\u001F'))
})
