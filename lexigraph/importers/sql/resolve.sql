-- Merge repeated records, number the nodes from 0, and work out each node's neighbourhood.
CREATE TABLE types AS
SELECT type::INTEGER AS type, name,
       list_contains(getvariable('forms'), name) AS is_form,
       list_contains(getvariable('exclusions'), name) AS is_exclusion
FROM unnest(getvariable('types')::VARCHAR[]) WITH ORDINALITY AS listed(name, type);

CREATE TABLE nodes AS
SELECT (row_number() OVER (ORDER BY id) - 1)::INTEGER AS node, *
FROM (
    SELECT id, min(label) AS label, min(name) AS name, min(lang) AS lang, min(key) AS key,
           min(pos) AS pos, min(gloss) AS gloss, min(code) AS code
    FROM read_nodes WHERE id IS NOT NULL GROUP BY id
);

CREATE TABLE known AS
SELECT reference, min(node) AS node, min(relation_number) AS relation_number
FROM read_nodes LEFT JOIN nodes USING (id) GROUP BY reference;

CREATE TABLE annotations AS
SELECT subject.relation_number AS number, list(DISTINCT nodes.name ORDER BY nodes.name) AS annotations
FROM read_relations
JOIN known AS subject ON subject.reference = start AND subject.relation_number IS NOT NULL
JOIN known AS object ON object.reference = "end"
JOIN nodes ON nodes.node = object.node
JOIN types USING (type)
WHERE weight > 0 AND types.name = 'ANNOTATION'
GROUP BY ALL;

-- Of repeated relations, a denial wins; otherwise the heaviest does.
CREATE TABLE links AS
SELECT a.node AS start, type, b.node AS "end",
       if(min(weight) < 0, min(weight), max(weight)) AS weight, max(number) AS number
FROM read_relations
JOIN known AS a ON a.reference = start
JOIN known AS b ON b.reference = "end"
WHERE a.node IS NOT NULL AND b.node IS NOT NULL
GROUP BY ALL;

CREATE TABLE rejections AS
SELECT getvariable('files')[file] AS path, line, cause
FROM (
    FROM read_rejections
    UNION ALL
    SELECT file, line, 'one end of the relation is not among the nodes'
    FROM read_relations
    WHERE start NOT IN (SELECT reference FROM known) OR "end" NOT IN (SELECT reference FROM known)
);

-- Each link as each of its ends sees it. A negative type is an incoming link.
CREATE TABLE seen AS
WITH meaningful AS (
    SELECT start, type, "end", if(is_exclusion, -weight, weight) AS weight
    FROM links JOIN types USING (type)
    WHERE NOT is_form AND start <> "end" AND weight <> 0 AND NOT (is_exclusion AND weight < 0)
)
SELECT start AS node, type, "end" AS other, weight FROM meaningful
UNION ALL
SELECT "end", -type, start, weight FROM meaningful;

CREATE TABLE strengths AS
SELECT node, round(sum(sqrt(greatest(weight, 0))))::BIGINT AS strength, count(*) AS degree
FROM seen GROUP BY node;

-- Equal weights are settled by lot, in the same way whatever the order of the files.
CREATE TABLE strongest AS
WITH kept AS (
    SELECT seen.* FROM seen JOIN strengths USING (node) WHERE degree <= getvariable('strongest_links')
    UNION ALL
    SELECT seen.* FROM seen JOIN strengths USING (node)
    JOIN (SELECT node AS other, hash(id) AS lot FROM nodes) USING (other)
    JOIN (SELECT type, hash(name) AS type_lot FROM types) AS lots ON lots.type = abs(seen.type)
    WHERE degree > getvariable('strongest_links')
    QUALIFY row_number() OVER (PARTITION BY node, weight > 0 ORDER BY abs(weight) DESC, lot, type_lot, seen.type)
                <= getvariable('strongest_links')
         OR row_number() OVER (PARTITION BY node, weight > 0, seen.type ORDER BY abs(weight) DESC, lot)
                <= getvariable('strongest_of_a_type')
)
SELECT kept.node, weight, nodes.id, kept.type, strength
FROM kept JOIN nodes ON nodes.node = other JOIN strengths ON strengths.node = other
ORDER BY kept.node;

DROP TABLE read_nodes;
DROP TABLE seen;

-- Lists are built in memory, so neighbourhoods are asked for by ranges of nodes. Each list is
-- given as one string, with chr(31) between its items: that travels several times faster.
CREATE MACRO neighbourhoods(first, last) AS TABLE
WITH packed AS (
    SELECT node, list_reverse_sort(list(
        {weight: weight, id: id, type: if(strongest.type < 0, '<', '') || types.name, strength: strength}
    )) AS entries
    FROM strongest JOIN types ON types.type = abs(strongest.type)
    WHERE node BETWEEN first AND last
    GROUP BY node
)
SELECT node, id, coalesce(strength, 0) AS strength,
       (hash(strength, entries) >> 16)::BIGINT AS digest,
       array_to_string([entry.id FOR entry IN entries], chr(31)) AS ids,
       array_to_string([entry.type FOR entry IN entries], chr(31)) AS types,
       array_to_string([entry.weight FOR entry IN entries], chr(31)) AS weights,
       array_to_string([entry.strength FOR entry IN entries], chr(31)) AS strengths
FROM nodes LEFT JOIN packed USING (node) LEFT JOIN strengths USING (node)
WHERE node BETWEEN first AND last;

-- The keys of the terms of several words, one a line, in pieces of a bounded size.
CREATE MACRO compounds(languages) AS TABLE
SELECT lang, string_agg(DISTINCT key, chr(10)) AS keys
FROM nodes WHERE contains(key, ' ') AND list_contains(languages, lang)
GROUP BY lang, node // 100000;
