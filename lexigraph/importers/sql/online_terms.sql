SELECT node, lang, name, key FROM nodes WHERE label = 'Term' ORDER BY node;
