// The debates that one grouped analysis made, and the file that each came from.
MATCH (debate:Debate {part_of: $name}) WHERE debate.lang_detected IS NOT NULL
RETURN debate.name AS name, debate.file AS file
ORDER BY name
