// Delete a retired import's attachments.
MATCH (attachment:Attachment {import_id: $import_id})
CALL (attachment) { DELETE attachment } IN TRANSACTIONS OF 500 ROWS
