// Keep derived texts, given as rows of owner and text, with an import that is still in use.
MATCH (source:Source {import_id: $import_id})
// Writing to the source locks it, so that the import is neither retired nor written twice meanwhile.
SET source.state = source.state
WITH source WHERE source.import_id = $import_id
UNWIND $rows AS row
MERGE (attachment:Attachment {kind: $kind, of: row[0], import_id: $import_id})
SET attachment.text = row[1]
