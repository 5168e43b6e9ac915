SELECT node, lang, name, key FROM nodes
WHERE label = 'Term' AND node IN (SELECT unnest(getvariable('wanted')::INTEGER[]));
