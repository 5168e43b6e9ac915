// Store an import's bulky texts, given as rows of kind, owner and text.
UNWIND $rows AS row
CREATE (:Attachment {import_id: $import_id, kind: row[0], of: row[1], text: row[2]})
