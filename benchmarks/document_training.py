"""Trains on the Chinese corpora, then prints the time taken and the AUC of what was learnt.

    document_training.py ours|peer FOLDER

`peer` is jieba and gensim, with the paper's settings and otherwise gensim's defaults.
Neither side's imports are timed; both sides' dictionaries are.
"""

import json
import lzma
import sys
import time
from pathlib import Path

import numpy as np

TOPICS, TOP_WORDS = 50, 20


def rows(path):
    with (lzma.open if path.suffix == ".xz" else open)(path, "rb") as file:
        return [json.loads(line) for line in file]


def corpus(folder):
    return [row["text"] for path in sorted(folder.glob("*.xz")) for row in rows(path)]


def ours(folder):
    from lexigraph.services.documents.model.model import Options
    from lexigraph.services.documents.model.space import closeness
    from lexigraph.services.documents.model.training import train

    def learn(texts):
        documents = Options().segmenter.analyse(texts)
        model = train(documents, Options(TOPICS, TOP_WORDS))
        model.distances(model.counts(documents))

        def vectors(texts):
            counts = model.counts(model.segmenter.analyse(texts))
            return model.vectors(counts), closeness(model.distances(counts))

        return vectors

    return learn


def peer(folder):
    import jieba
    from gensim.corpora import Dictionary
    from gensim.models import LdaModel
    from gensim.models.doc2vec import Doc2Vec, TaggedDocument

    stop = set((folder / "stopwords_zh.txt").read_text(encoding="utf-8").split())

    def cut(text):
        return [word for word in jieba.cut(text) if word.strip() and word not in stop]

    def learn(texts):
        documents = [cut(text) for text in texts]
        dictionary = Dictionary(documents)
        dictionary.filter_extremes()
        bags = [dictionary.doc2bow(words) for words in documents]
        lda = LdaModel(bags, TOPICS, dictionary, random_state=0)
        tagged = [TaggedDocument(words, [n]) for n, words in enumerate(documents)]
        model = Doc2Vec(tagged, dm=1, window=5, vector_size=100)
        tops = [dict(lda.show_topic(topic, TOP_WORDS)) for topic in range(TOPICS)]
        topics = [np.average(model.wv[list(top)], 0, list(top.values())) for top in tops]

        def distances(found):
            return np.linalg.norm(found[:, None] - np.array(topics), axis=2)

        distances(model.dv.vectors)

        def vectors(texts):
            found = np.array([model.infer_vector(cut(text)) for text in texts])
            return found, distances(found)

        return vectors

    return learn


def cosines(a, b):
    lengths = np.linalg.norm(a, axis=1) * np.linalg.norm(b, axis=1)
    return (a * b).sum(axis=1) / np.maximum(lengths, 1e-12)


def main(side, folder):
    learn, texts = {"ours": ours, "peer": peer}[side](folder), corpus(folder)
    wall, processor = time.perf_counter(), time.process_time()
    vectors = learn(texts)
    found = {"wall": time.perf_counter() - wall, "cpu": time.process_time() - processor}
    for path in sorted(folder.glob("pairs_*_zh.jsonl")):
        pairs = rows(path)
        both = [vectors([pair[key] for pair in pairs]) for key in ("text1", "text2")]
        found[path.stem] = [cosines(a, b).tolist() for a, b in zip(*both, strict=True)]
    print(json.dumps(found))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
