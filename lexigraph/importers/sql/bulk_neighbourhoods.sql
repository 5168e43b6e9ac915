-- One range of neighbourhoods as CSV for Neo4j's bulk importer.
COPY (
    SELECT id AS "of", getvariable('import_id') AS "import_id:long", strength AS "strength:long",
           digest AS "digest:long",
           ids AS "ids:string[]",
           types AS "types:string[]",
           weights AS "weights:double[]",
           strengths AS "strengths:long[]"
    FROM neighbourhoods(getvariable('first'), getvariable('last'))
) TO (getvariable('path'));
