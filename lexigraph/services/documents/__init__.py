"""Document collections: similar documents, near duplicates and topics."""
