import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexigraph.services.documents.model.cleaning import clean, folded


@pytest.mark.parametrize(
    ("given_text", "cleaned"),
    [
        ("公告&nbsp&nbsp;特此&nbsp2号", "公告 特此 2号"),
        ("caf&eacute; &amp;amp; th&#233; &#x4e2d;", "café & thé 中"),
        ("R&D, pros&notes; x?a=1&copy=2", "R&D, pros&notes; x?a=1&copy=2"),
        ("a&#0;b&#xD800;&#99999999999;", "ab"),
        ("编辑\0\0：杨\ufffd琳\u200b\x1b\ud800", "编辑：杨琳"),
        ("\0 \n\ufeff&nbsp;", ""),
        ("gou\xad\nvernement", "gouvernement"),
        ("The govern\nment said", "The government said"),
        ("Le gouverne-\nment dit", "Le gouvernement dit"),
        ("A very well-\nknown fact", "A very well-known fact"),
        ("They all went in\nto see the play", "They all went in to see the play"),
        (
            "今年四月政府出现了４\r\n２５亿美元的财政盈\r\n余。",
            "今年四月政府出现了４２５亿美元的财政盈余。",
        ),
        (
            "标题\n\n这是正文的第一句话。\n这是正文的第二句话。",
            "标题\n这是正文的第一句话。\n这是正文的第二句话。",
        ),
    ],
)
def test_clean(given_text, cleaned):
    assert clean(given_text) == cleaned


def test_folded_joins_scripts_cases_and_widths():
    assert folded("臺灣的ＧＤＰ增長") == folded("台湾的gdp增长")


@given(st.text(st.characters(exclude_categories=[])))
def test_any_text_can_be_stored_and_shown(text):
    cleaned = clean(text)
    assert cleaned.encode().decode() == cleaned == cleaned.strip()
    assert not set(cleaned) & set("\0\r\x1b\ufffd")
