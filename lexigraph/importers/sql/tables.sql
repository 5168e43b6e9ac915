-- The records as they are read. A node without an id is one that the reader omitted.
CREATE TABLE read_nodes (
    reference BIGINT, id VARCHAR, label VARCHAR, name VARCHAR, lang VARCHAR, key VARCHAR,
    pos VARCHAR, gloss VARCHAR, code VARCHAR, relation_number BIGINT
);
CREATE TABLE read_relations (
    start BIGINT, type INTEGER, "end" BIGINT, weight DOUBLE, file INTEGER, line BIGINT, number BIGINT
);
CREATE TABLE read_rejections (file INTEGER, line BIGINT, cause VARCHAR);
