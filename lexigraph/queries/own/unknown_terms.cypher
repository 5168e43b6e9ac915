// The names that no source has as a term, spelled just so.
UNWIND $names AS name
WITH name WHERE NOT EXISTS { (:Neighbourhood {of: $lang + ':' + name}) }
RETURN collect(name) AS names
