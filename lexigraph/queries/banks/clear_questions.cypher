// Delete one question of a bank with its options, or all of them if no number is given.
MATCH (:Bank {bank_key: $name})<-[:IN_BANK]-(question:Question)
WHERE $number IS NULL OR question.number = $number
FOREACH (option IN [(question)<-[:OPTION_OF]-(option:Option) | option] | DETACH DELETE option)
DETACH DELETE question
