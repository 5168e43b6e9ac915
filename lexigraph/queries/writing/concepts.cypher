// Find or create concepts, given as rows of number, id, label, name, language, pos, gloss and code.
UNWIND $rows AS row
MERGE (concept:Concept {id: row[1]})
SET concept:$(row[2]),
    concept.name = coalesce(row[3], concept.name),
    concept.lang = coalesce(row[4], concept.lang),
    concept.pos = coalesce(row[5], concept.pos),
    concept.gloss = coalesce(row[6], concept.gloss),
    concept.code = coalesce(row[7], concept.code)
RETURN collect(row[0]) AS numbers, collect(id(concept)) AS ids
