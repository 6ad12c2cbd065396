import pytest


@pytest.fixture
def save(tmp_path, monkeypatch):
    """Writes a file in the working folder, which is an empty one."""
    monkeypatch.chdir(tmp_path)

    def write(content, name="data.csv", encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return write
