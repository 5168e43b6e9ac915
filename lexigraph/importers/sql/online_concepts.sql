SELECT node, id, label, name, lang, pos, gloss, code FROM nodes WHERE label <> 'Term' ORDER BY node;
