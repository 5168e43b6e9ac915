// Find or create terms, given as rows of number, language, name and key.
UNWIND $rows AS row
MERGE (term:Term {name: row[2], lang: row[1]})
SET term.key = row[3]
RETURN collect(row[0]) AS numbers, collect(id(term)) AS ids
