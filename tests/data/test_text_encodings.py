import pytest
from reader_helpers import WALKS, meaning, read, refusal

from treeviz.data.options import ENCODINGS, Form

FRENCH = "météo,température,décision\nensoleillé,élevée,oui\nnuageux,fraîche,non\nensoleillé,fraîche,oui\n"
CHINESE = "天气,温度,是否出门\n晴天,炎热,不去\n下雨,凉爽,出门\n晴天,凉爽,出门\n下雨,炎热,不去\n"
RUSSIAN = "погода,ветер,играть\nсолнечно,слабый,да\nдождь,сильный,нет\nсолнечно,сильный,да\n"
ARABIC = "الطقس,الرياح,القرار\nمشمس,ضعيفة,نعم\nممطر,قوية,لا\nمشمس,قوية,نعم\n"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((FRENCH, encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")),
        (CHINESE, "gbk"),
        (RUSSIAN, "cp1251"),
        (ARABIC, "cp1256"),
    ],
)
def test_the_encoding_is_found(text, encoding):
    assert meaning(read(text.encode(encoding))) == meaning(read(text))


def test_an_accent_far_down_the_file_counts():
    text = "town,go\n" + "Bonn,yes\nUlm,no\n" * 20_000 + "Köln,no\n"
    assert "Köln" in read(text).schema.attributes[0].values


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_every_listed_encoding_can_be_chosen(encoding):
    assert meaning(read(WALKS.encode(encoding), form=Form(encoding=encoding))) == meaning(read(WALKS))


@pytest.mark.parametrize("encoding", ["utf-8", "ascii", "klingon", "hex", "a\0"])
def test_a_wrong_encoding_is_refused(encoding):
    assert "(encoding=)" in str(refusal(FRENCH.encode("cp1252"), form=Form(encoding=encoding)))


@pytest.mark.parametrize("content", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), b"a,b\n1,\0\n" * 3])
def test_a_binary_file_is_refused(content):
    assert "binary" in str(refusal(content))
