// The tables of information content in use, the last imported first, each with its first concept.
MATCH (table:Attachment {kind: 'information-content'}) USING INDEX table:Attachment(kind, of)
WHERE table.of IS NOT NULL AND table.import_id IN $imports
OPTIONAL MATCH (concept:Concept {id: split(left(table.text, 2000), '\t')[0]})
RETURN table.of AS name, table.import_id AS import_id, elementId(concept) AS sample
ORDER BY import_id DESC, name
