SELECT id, strength, digest, ids, types, weights, strengths
FROM neighbourhoods(getvariable('first'), getvariable('last')) ORDER BY node;
