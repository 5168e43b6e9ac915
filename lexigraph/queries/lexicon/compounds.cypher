// The keys of a language's terms of several words, one a line.
MATCH (compounds:Attachment {kind: 'compounds', of: $lang}) WHERE compounds.import_id IN $imports
RETURN compounds.text AS keys
