-- One of three rounds of relationships, in batches that alternate between two writers.
-- Nodes fall into four groups, paired another way in each round, so that the writers never wait
-- for the same node. Within a batch, the order lets a transaction touch few pages.
WITH placed AS (
    SELECT *, start % 4 AS a, "end" % 4 AS b, greatest(1, xor(a, b)) AS round,
           if(round = 1, a // 2, if(round = 2, a % 2, (a + 1) // 2 % 2)) AS writer
    FROM links WHERE round = getvariable('round')
)
SELECT start, "end", types.name, weight, annotations
FROM placed JOIN types USING (type) LEFT JOIN annotations USING (number)
ORDER BY (row_number() OVER (PARTITION BY writer ORDER BY start) - 1) // getvariable('batch'),
         writer, start;
