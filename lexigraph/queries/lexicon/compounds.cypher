// The keys of a language's terms of several words, one a line.
MATCH (compounds:Compounds {lang: $lang}) WHERE compounds.import_id IN $imports
RETURN compounds.keys AS keys
