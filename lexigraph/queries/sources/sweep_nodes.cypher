// Delete a retired import's neighbourhoods, and those of its nodes that nothing else needs.
UNWIND $ids AS id
CALL (id) {
  MATCH (near:Neighbourhood {of: id}) USING INDEX near:Neighbourhood(of)
  RETURN collect(near) AS nears
}
WITH id, nears, [near IN nears WHERE near.import_id = $import_id] AS retired
FOREACH (near IN retired | DELETE near)
WITH id WHERE size(retired) = size(nears)
CALL (id) {
  WITH split(id, ':')[0] AS lang
  MATCH (node:Term {lang: lang, name: substring(id, size(lang) + 1)}) RETURN node
  UNION ALL
  MATCH (node:Concept {id: id}) RETURN node
}
WITH node WHERE NOT (node)--()
DELETE node
