// A bank with its questions and their options, or with one question if a number is given.
MATCH (bank:Bank {bank_key: $name})
RETURN bank {.name, .filename, .format, .lang, .note} AS bank,
       COLLECT {
         MATCH (bank)<-[:IN_BANK]-(question:Question) WHERE $number IS NULL OR question.number = $number
         RETURN [properties(question), COLLECT {
           MATCH (question)<-[:OPTION_OF]-(option:Option) RETURN properties(option) ORDER BY option.position
         }] ORDER BY question.number
       } AS questions
