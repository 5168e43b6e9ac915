// The first pages, in the order of their ids, that link to others.
MATCH (page:Entity) WHERE EXISTS { (page)-[link:LINKS_TO]->() WHERE link.import_id IN $imports }
WITH page ORDER BY page.id LIMIT $most
RETURN collect(elementId(page)) AS handles
