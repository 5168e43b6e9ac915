SELECT list(node), list(id), list(digest) FROM neighbourhoods(getvariable('first'), getvariable('last'))
WHERE node IN (
    SELECT node FROM known WHERE getvariable('whole') IS NULL
    UNION ALL
    SELECT node FROM known WHERE reference IN (SELECT unnest(getvariable('whole')::BIGINT[]))
);
