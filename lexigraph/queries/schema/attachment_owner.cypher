// Finds the attachments of one kind, or of one kind and owner.
CREATE INDEX lexigraph_attachment IF NOT EXISTS FOR (attachment:Attachment) ON (attachment.kind, attachment.of)
