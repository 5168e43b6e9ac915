-- One range of neighbourhoods as CSV for Neo4j's bulk importer.
COPY (
    SELECT id AS "of", getvariable('import_id') AS "import_id:long", strength AS "strength:long",
           digest AS "digest:long",
           array_to_string(ids, chr(31)) AS "ids:string[]",
           array_to_string(types, chr(31)) AS "types:string[]",
           array_to_string(weights, chr(31)) AS "weights:double[]",
           array_to_string(strengths, chr(31)) AS "strengths:long[]"
    FROM neighbourhoods(getvariable('first'), getvariable('last'))
) TO (getvariable('path'));
