INSERT INTO read_relations SELECT starts, types, ends, weights, files, lines, numbers FROM batch;
