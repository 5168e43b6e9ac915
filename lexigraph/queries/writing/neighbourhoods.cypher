// Store neighbourhoods, given as rows of id, strength, digest and four parallel lists.
UNWIND $rows AS row
CREATE (:Neighbourhood {
  of: row[0], import_id: $import_id, strength: row[1], digest: row[2],
  ids: row[3], types: row[4], weights: row[5], strengths: row[6]
})
