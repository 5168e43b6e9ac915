SELECT id, strength, digest, ids, types, weights, strengths
FROM neighbourhoods(getvariable('first'), getvariable('last'))
WHERE node IN (SELECT unnest(getvariable('wanted')::INTEGER[]));
