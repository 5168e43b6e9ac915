// The themes as the latest correction left them.
MATCH (:Debate {name: $name})<-[:CORRECTS]-(correction)
WITH correction ORDER BY correction.number DESC LIMIT 1
RETURN correction.themes AS themes
