// The questions of the banks in a language, each with its right and its wrong options.
MATCH (bank:Bank {lang: $lang})<-[:IN_BANK]-(question:Question) WHERE bank.bank_key IS NOT NULL
WITH question ORDER BY bank.name, question.number LIMIT $limit
WITH question, COLLECT {
       MATCH (question)<-[:OPTION_OF]-(option:Option) RETURN option ORDER BY option.position
     } AS options
RETURN question.stem AS stem, [o IN options WHERE o.right | o.text] AS right,
       [o IN options WHERE NOT o.right | o.text] AS wrong
