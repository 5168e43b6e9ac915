// Open a draft: what hangs from one is not in use, and the next purge deletes it.
CREATE (:CollectionDraft {name: $name, stamp: $stamp})
