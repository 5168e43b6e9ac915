-- Nodes and relationships as CSV for Neo4j's bulk importer. chr(31) separates the items of a list.
COPY (
    SELECT node AS ":ID", if(label = 'Term', label, 'Concept' || chr(31) || label) AS ":LABEL",
           if(label = 'Term', NULL, id) AS id, name, lang, key, pos, gloss, code
    FROM nodes
) TO (getvariable('folder') || '/nodes.csv');

CREATE VIEW relationships AS
SELECT start AS ":START_ID", "end" AS ":END_ID", types.name AS ":TYPE", weight,
       getvariable('source') AS source, getvariable('import_id') AS "import_id:long",
       array_to_string(annotations, chr(31)) AS "annotations:string[]"
FROM links JOIN types USING (type) LEFT JOIN annotations USING (number);

-- Whole weights are stored as integers, which lets a relationship's properties share one record.
COPY (
    SELECT * EXCLUDE weight, weight::BIGINT AS "weight:long" FROM relationships WHERE weight % 1 = 0
) TO (getvariable('folder') || '/whole.csv');
COPY (
    SELECT * RENAME weight AS "weight:double" FROM relationships WHERE weight % 1 <> 0
) TO (getvariable('folder') || '/fractional.csv');
