// How many pages the links of an import join.
MATCH (page:Entity) WHERE EXISTS { (page)-[link:LINKS_TO]-() WHERE link.import_id = $import_id }
RETURN count(page) AS pages
