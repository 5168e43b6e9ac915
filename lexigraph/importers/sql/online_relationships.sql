-- Sorted by start node, so that a transaction touches few pages.
SELECT start, "end", types.name, weight, annotations
FROM links JOIN types USING (type) LEFT JOIN annotations USING (number)
ORDER BY start, type;
