// Store a piece of an import's list of terms of several words.
CREATE (:Compounds {import_id: $import_id, lang: $lang, keys: $keys})
