SELECT (SELECT count(*) FROM nodes),
       (SELECT count(*) FROM links),
       (SELECT count(*) FROM rejections),
       (SELECT count(*) FROM read_relations
        JOIN known AS a ON a.reference = start JOIN known AS b ON b.reference = "end"
        WHERE a.node IS NULL OR b.node IS NULL),
       (SELECT list(DISTINCT lang ORDER BY lang) FROM nodes WHERE label = 'Term');
