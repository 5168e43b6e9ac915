-- For each kind of change between two files of triples: how many there are, and the first few.
SELECT CASE WHEN before.weight IS NULL THEN 'added' WHEN after.weight IS NULL THEN 'removed'
            ELSE 'reweighted' END AS change,
       count(*),
       min((start, type, "end", coalesce(after.weight, before.weight)), 10)
FROM read_parquet(getvariable('before')) AS before
FULL JOIN read_parquet(getvariable('after')) AS after USING (start, type, "end")
WHERE before.weight IS DISTINCT FROM after.weight
GROUP BY change ORDER BY change;
