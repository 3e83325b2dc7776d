import pytest

from hiragana_ma.cli import main


@pytest.fixture
def run(tmp_path, capsys, monkeypatch, analyzer):
    """Run a command in a folder that has the files, and give what it prints."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, status=0, **files):
        for name, text in files.items():
            (tmp_path / name).write_bytes(text.encode())
        assert main(list(arguments)) == status
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    return run
