-- The staged relations by the ids of their ends, so that two imports can be compared.
COPY (
    SELECT a.id AS start, types.name AS type, b.id AS "end", weight
    FROM links JOIN types USING (type)
    JOIN nodes AS a ON a.node = links.start JOIN nodes AS b ON b.node = links."end"
) TO (getvariable('path')) (FORMAT parquet);
