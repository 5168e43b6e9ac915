// Add questions to a bank, with their options linked to concepts and terms.
MATCH (bank:Bank {bank_key: $name})
UNWIND $questions AS row
CREATE (question:Question)-[:IN_BANK]->(bank)
SET question = row.question
WITH question, row
UNWIND row.options AS properties
CREATE (option:Option)-[:OPTION_OF]->(question)
SET option = properties
WITH option
UNWIND option.concepts AS id
CALL (id) {
  MATCH (node:Concept {id: id}) RETURN node
  UNION ALL
  WITH split(id, ':')[0] AS lang
  MATCH (node:Term {lang: lang, name: substring(id, size(lang) + 1)}) RETURN node
}
CREATE (option)-[:DENOTES]->(node)
