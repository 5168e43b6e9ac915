"""The synsets of the WordNet 3.0 that is in the store, for the files that name them by offset."""

from lexigraph.errors import InputError
from lexigraph.importers.options import ReadOptions


def synsets_by_code(options: ReadOptions) -> dict[str, str]:
    """From `02084071-n` to `wn30/dog.n.01`."""
    codes, ids = options.graph.read("sources/wordnet_synsets")[0] if options.graph else ([], [])
    if not codes:
        raise InputError("these files add to WordNet 3.0; run `lexigraph import wordnet` first")
    return dict(zip(codes, ids, strict=True))
