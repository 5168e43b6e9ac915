import bz2
import gzip
import io
import lzma
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexigraph import InputError, LimitError, files, limits
from lexigraph.files import InputFile, input_files

FRENCH = "Le cœur a ses raisons, à côté de l’été.\nOù est passée la forêt ?\n"
COMPRESSORS = [bytes, gzip.compress, bz2.compress, lzma.compress]


def in_memory(data):
    return InputFile("file", len(data), lambda: io.BytesIO(data))


@given(
    st.lists(st.text(st.characters(categories=["L", "N", "Zs", "P"]))),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(COMPRESSORS),
    st.integers(1, 20),
)
def test_lines_come_back_numbered_whatever_the_block_size(lines, end, compress, block):
    file = in_memory(compress("".join(line + end for line in lines).encode()))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(files, "_BLOCK", block)
        assert list(file.lines("utf-8")) == list(enumerate(lines, 1))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_encoding_is_detected(encoding):
    assert in_memory(FRENCH.encode(encoding)).text() == FRENCH


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_late_first_accent_still_tells_the_encoding(encoding):
    text = "plain words\n" * 800_000 + FRENCH
    assert list(in_memory(text.encode(encoding)).lines())[-1][1] == "Où est passée la forêt ?"


@pytest.mark.parametrize("compress", COMPRESSORS[1:])
def test_a_truncated_archive_is_named(compress):
    with pytest.raises(InputError, match="file: truncated or damaged"):
        list(in_memory(compress(FRENCH.encode() * 100)[:-12]).lines())


def test_a_binary_file_is_refused():
    with pytest.raises(InputError, match="not a text file"):
        in_memory(bytes(range(32)) * 100).text()


def test_an_endless_line_is_refused():
    with pytest.raises(LimitError, match="line 2"):
        list(in_memory(b"short\n" + b"x" * (limits.LINE.most + 1)).lines("utf-8"))


@pytest.mark.parametrize("kind", ["zip", "gztar"])
def test_archives_are_opened_like_folders(tmp_path, kind):
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "A.txt.gz").write_bytes(gzip.compress(b"one"))
    (tmp_path / "in" / ".DS_Store").write_bytes(b"litter")
    archive = shutil.make_archive(tmp_path / "packed", kind, tmp_path / "in")

    with input_files([archive, tmp_path / "in"]) as found:
        assert [(file.name, file.text()) for file in found] == [("a.txt", "one")] * 2


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match="gone: no such file"), input_files([tmp_path / "gone"]):
        pass
