"""WN-LMF 1.0 to 1.4, the XML of the Global WordNet Association.

Keeps synsets, named as in Princeton's files (`oewn/dog.n.01`), their first definition, their words
and those words' other forms, and every relation. A relation between senses joins their terms.
Drops examples, pronunciations, frames and the interlingual index. What an extension says of its
base is kept if both are imported together.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from lexigraph.files import InputFile
from lexigraph.importers.options import ReadOptions
from lexigraph.importers.readers.wordnet.lmf_parser import Resource, Sense, Synset, parse
from lexigraph.importers.readers.wordnet.senses import Pointers, sense_weight
from lexigraph.records import Concept, NextFile, Record, Rejected, Relation


def read(files: Sequence[InputFile], options: ReadOptions) -> Iterator[Record]:
    """The XML is streamed. Synsets and links are held, since they name what comes later."""
    resource = parse(files, options)
    if resource.lexicons:
        languages = {lexicon.lang for lexicon in resource.lexicons}
        yield resource.lexicons[0].about._replace(
            lang=min(languages) if len(languages) == 1 else None
        )
    ids: dict[str, str] = {}  # from the file's ids to the graph's
    for key, concept in _concepts(resource):
        ids[key] = concept.id
        yield concept
    for file in resource.files:
        ids.update((sense.id, sense.entry.term.id) for sense in file.senses if sense.entry.term)
    pointers = Pointers()
    for file in resource.files:
        yield NextFile(file.path)
        yield from file.records
        yield from (_sense(sense, ids) for sense in file.senses)
        for start, name, end, line in file.links:
            if start not in ids or end not in ids:
                yield _absent(end if start in ids else start, line)
            elif relation := pointers.new(ids[start], name, ids[end], line):
                yield relation


def _concepts(resource: Resource) -> Iterator[tuple[str, Concept]]:
    members: defaultdict[str, list[Sense]] = defaultdict(list)
    for file in resource.files:
        for sense in file.senses:
            members[sense.synset].append(sense)
    for key, name in _names(resource.synsets, members).items():
        synset = resource.synsets[key]
        lexicon, pos = synset.lexicon, "a" if synset.pos == "s" else synset.pos or None
        fields = name, lexicon.lang, pos, synset.gloss, _code(key, synset)
        yield key, Concept(f"{lexicon.id}/{name}", "Synset", *fields)


def _sense(sense: Sense, ids: dict[str, str]) -> Record:
    if not sense.entry.term or sense.synset not in ids:
        return _absent(sense.synset if sense.entry.term else sense.entry.id, sense.line)
    weight = sense_weight(sense.rank, sense.count)
    return Relation(sense.entry.term.id, "HAS_SENSE", ids[sense.synset], weight, sense.line)


def _names(synsets: dict[str, Synset], members: dict[str, list[Sense]]) -> dict[str, str]:
    """`dog.n.01` is the first sense of a synset's first word. One without a word has its code.

    `turkey` and `Turkey` each have a first sense: the capital takes the next free number.
    """
    firsts = {key: _first_sense(synset, members.get(key, [])) for key, synset in synsets.items()}
    names: dict[str, str] = {}
    highest: Counter[tuple[str, str]] = Counter()
    taken: set[tuple[str, str, int]] = set()
    waiting = []
    for key in sorted(firsts, key=lambda key: not firsts[key][0].islower()):
        (word, rank), synset = firsts[key], synsets[key]
        stem = synset.lexicon.id, f"{'_'.join(word.lower().split())}.{synset.pos}"
        if not word:
            names[key] = _code(key, synset)
        elif (*stem, rank) in taken:
            waiting.append((key, stem))
        else:
            taken.add((*stem, rank))
            names[key], highest[stem] = f"{stem[1]}.{rank:02}", max(rank, highest[stem])
    for key, stem in waiting:
        highest[stem] += 1
        names[key] = f"{stem[1]}.{highest[stem]:02}"
    return names


def _first_sense(synset: Synset, senses: list[Sense]) -> tuple[str, int]:
    """The word and its rank."""
    listed_first = [sense for sense in senses if synset.first_member in (sense.id, sense.entry.id)]
    for sense in listed_first + senses:
        if sense.entry.term:
            return sense.entry.term.name, sense.rank
    return "", 0


def _code(key: str, synset: Synset) -> str:
    return key.removeprefix(f"{synset.lexicon.id}-")


def _absent(key: str, line: int) -> Rejected:
    return Rejected(line, f"{key[:80]!r} is in none of the files")
