// Each page's links in both directions: the other page, the weight, and how many such links it has.
UNWIND $handles AS handle
MATCH (page) WHERE elementId(page) = handle
CALL (page) {
  MATCH (page)<-[link:LINKS_TO]-(other) WHERE coalesce(link.import_id, 0) IN $imports AND other <> page
  WITH other, min(coalesce(link.weight, 50)) AS weight WHERE weight > 0
  RETURN [collect(id(other)), collect(weight), collect(COUNT { (other)-[:LINKS_TO]->() })] AS incoming
}
CALL (page) {
  MATCH (page)-[link:LINKS_TO]->(other) WHERE coalesce(link.import_id, 0) IN $imports AND other <> page
  WITH other, min(coalesce(link.weight, 50)) AS weight WHERE weight > 0
  RETURN [collect(id(other)), collect(weight), collect(COUNT { (other)<-[:LINKS_TO]-() })] AS outgoing
}
RETURN handle, id(page) AS number, page.name AS name, incoming, outgoing
