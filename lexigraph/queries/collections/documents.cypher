// The documents with these keys, with at most $length characters of each text.
UNWIND $keys AS key
MATCH (document:Document {lexigraph_key: key})
RETURN document.number AS number, left(document.text, $length) AS text, document.id AS id,
       document.title AS title, toString(document.date) AS date, document.fields AS fields, document.origin AS origin
