// The texts of one kind that an import has for some owners.
UNWIND $owners AS owner
MATCH (attachment:Attachment {kind: $kind, of: owner}) WHERE attachment.import_id = $import_id
RETURN owner, attachment.text AS text
