// Delete an import's neighbourhoods of nodes that were deleted or renamed.
MATCH (near:Neighbourhood {import_id: $import_id})
WITH near, near.of AS id, split(near.of, ':')[0] AS lang
WHERE NOT EXISTS { (:Term {lang: lang, name: substring(id, size(lang) + 1)}) }
  AND NOT EXISTS { (:Concept {id: id}) }
DELETE near
RETURN count(*) AS forgotten
