"""A model-written corpus: each document draws its words from one of four subjects."""

import random
from functools import cache

from lexigraph.services.documents.model.model import Options
from lexigraph.services.documents.model.training import train

SUBJECTS = {
    "sport": "足球 比赛 球队 教练 进球 冠军 联赛 球员 裁判 球迷 决赛 主场",
    "money": "股票 银行 利率 基金 投资 贷款 证券 债券 股东 利润 汇率 资产",
    "health": "医院 医生 患者 治疗 药物 手术 病毒 疫苗 症状 护士 感染 诊断",
    "travel": "游客 景区 酒店 航班 旅行社 门票 导游 签证 度假 行李 机场 古城",
}
WORDS = {subject: words.split() for subject, words in SUBJECTS.items()}


def text(subject, seed, length=40):
    words = random.Random(seed).choices(WORDS[subject], k=length)
    return "".join(f"{a}的{b}。" for a, b in zip(words[::2], words[1::2], strict=True))


TEXTS = [text(subject, seed) for subject in SUBJECTS for seed in range(20)]
OPTIONS = Options(topics=4, top_words=8)


def trained(texts, options=OPTIONS):
    return train(options.segmenter.analyse(texts), options)


@cache
def model():
    return trained(TEXTS)
