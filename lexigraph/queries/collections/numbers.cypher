// The numbers of a collection's documents, in the order in which they came.
MATCH (:Collection {lexigraph_name: $name})<-[:IN_COLLECTION]-(document:Document WHERE document.lexigraph_key IS NOT NULL)
WITH document.number AS number ORDER BY number
RETURN collect(number) AS numbers
