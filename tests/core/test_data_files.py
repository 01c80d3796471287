import mmap
from concurrent.futures import ThreadPoolExecutor

import pytest

from boxgames_core.core import data_files
from boxgames_core.core.data_files import Blocks, DamagedTable, shipped, write_blocks

CONTENT = [b"first", b"", bytes(range(256)) * 9, *(b"%d" % n * n for n in range(200))]


@pytest.fixture
def table(tmp_path):
    write_blocks(tmp_path / "table.bin", CONTENT)
    return tmp_path / "table.bin"


def read_all(path):
    blocks = Blocks(path)
    return [blocks.block(number) for number in range(len(CONTENT))]


def test_thirty_readers_at_once_get_every_block_and_write_nothing(table):
    with ThreadPoolExecutor(30) as pool:
        assert list(pool.map(read_all, [table] * 30)) == [CONTENT] * 30
    assert list(table.parent.iterdir()) == [table]


def test_reads_where_files_cannot_be_mapped(table, monkeypatch):
    def refuse(*args, **kwargs):
        raise OSError("no mmap here")

    monkeypatch.setattr(mmap, "mmap", refuse)
    assert read_all(table) == CONTENT


@pytest.mark.parametrize("number", [-1, len(CONTENT)])
def test_a_block_beyond_the_table_is_refused(table, number):
    with pytest.raises(IndexError):
        Blocks(table).block(number)


@pytest.mark.parametrize("length", [0, 3, 8, 12, 500, -1])
def test_a_cut_off_table_says_so(table, length):
    table.write_bytes(table.read_bytes()[:length])
    with pytest.raises(DamagedTable, match=r"table\.bin is damaged"):
        Blocks(table)


@pytest.mark.parametrize("place", [0, 5, 9, 20, -1])
def test_one_wrong_bit_gives_an_error_and_never_a_wrong_answer(table, place):
    data = bytearray(table.read_bytes())
    data[place] ^= 1
    table.write_bytes(data)
    with pytest.raises(DamagedTable):
        Blocks(table)


def test_a_missing_file_says_so(tmp_path):
    with pytest.raises(DamagedTable, match=r"gone\.bin is missing"):
        shipped(tmp_path / "gone.bin")


def test_only_a_missing_file_is_fetched(tmp_path, monkeypatch):
    fetched = []
    monkeypatch.setattr(
        data_files, "fetch", lambda path: fetched.append(write_blocks(path, CONTENT))
    )
    assert read_all(tmp_path / "late.bin") == read_all(tmp_path / "late.bin") == CONTENT
    assert len(fetched) == 1
