// The contributions that a moderator hid, showed again or edited.
MATCH (:Debate {name: $name})<-[:IN_DEBATE]-(contribution)
WHERE contribution.ruled_hidden IS NOT NULL OR contribution.edited_from IS NOT NULL
RETURN contribution.id AS id, contribution.ruled_hidden AS hidden,
       contribution.edited_from AS edited_from, contribution.text AS text
