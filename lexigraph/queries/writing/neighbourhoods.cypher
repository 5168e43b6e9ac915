// Store neighbourhoods, given as rows of id, strength and four parallel lists.
UNWIND $rows AS row
CREATE (:Neighbourhood {
  of: row[0], import_id: $import_id, strength: row[1],
  ids: row[2], types: row[3], weights: row[4], strengths: row[5]
})
