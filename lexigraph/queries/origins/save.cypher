// Record how a debate's file was laid out, and which grouped analysis the debate is a part of.
MATCH (debate:Debate {name: $name})
SET debate.origin = $origin, debate.part_of = $part_of
