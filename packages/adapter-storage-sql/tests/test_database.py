import sqlite3
import stat
import subprocess
import sys
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text

import upay3food_storage_sql
from support.postgres import free_port
from support.requirements import posix_only
from upay3food_domain.errors import StorageError
from upay3food_storage_sql import Database
from upay3food_storage_sql.migrating import REVISIONS
from upay3food_storage_sql.schema import metadata

OPEN_ON_CUE = """
import sys
import alembic.command
from upay3food_storage_sql import Database
print(flush=True)
sys.stdin.read()
Database(sys.argv[1]).open()
"""


def version(database):
    with database.reading() as connection:
        return connection.scalars(text("SELECT version_num FROM alembic_version")).all()


def test_the_migrations_build_exactly_the_tables_that_the_stores_use(database_url):
    for name in upay3food_storage_sql.__all__:
        getattr(upay3food_storage_sql, name)
    with Database(database_url) as database, database.reading() as connection:
        assert metadata.tables
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
        assert version(database) == REVISIONS[-1:]


def test_processes_that_start_at_once_all_open_a_new_database(database_url):
    command = [sys.executable, "-c", OPEN_ON_CUE, database_url]
    racers = [subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) for _ in range(3)]
    for racer in racers:
        with racer.stdout:
            racer.stdout.readline()
    for racer in racers:
        racer.stdin.close()
    assert [racer.wait() for racer in racers] == [0, 0, 0]
    with Database(database_url) as database:
        assert version(database) == REVISIONS[-1:]


@posix_only
def test_a_new_sqlite_file_is_private_and_in_wal_mode(tmp_path):
    folder = tmp_path / "new" / "folder"
    with Database(f"sqlite:///{folder}/store") as database, database.reading() as connection:
        assert connection.scalar(text("PRAGMA journal_mode")) == "wal"
        modes = {file.name: stat.S_IMODE(file.stat().st_mode) for file in folder.iterdir()}
    assert modes == {"store": 0o600, "store-wal": 0o600, "store-shm": 0o600}


def test_a_newer_releases_database_is_refused(database_url):
    with Database(database_url) as database, database.writing(lock="test") as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999_later'"))
    with pytest.raises(StorageError, match="newer release"):
        Database(database_url).open()


def test_a_newer_releases_file_is_left_untouched(tmp_path):
    file = tmp_path / "store"
    with closing(sqlite3.connect(file)) as newer:
        newer.executescript("CREATE TABLE alembic_version AS SELECT '9999_later' AS version_num")
    before = file.read_bytes()
    with pytest.raises(StorageError, match="newer release"):
        Database(f"sqlite:///{file}").open()
    assert file.read_bytes() == before


def test_a_corrupt_file_is_named_and_left_untouched(tmp_path):
    file = tmp_path / "store"
    file.write_bytes(b"not a database " * 500)
    with pytest.raises(StorageError, match=r"store is corrupt"):
        Database(f"sqlite:///{file}").open()
    assert file.read_bytes() == b"not a database " * 500


def test_a_locked_file_is_named_and_works_again_once_free(tmp_path):
    url = f"sqlite:///{tmp_path}/store?timeout=0"
    with Database(url) as first, Database(url) as second:
        with first.writing(lock="a"), pytest.raises(StorageError, match="locked by another program"):
            second.writing(lock="a").__enter__()
        with second.writing(lock="a") as connection:
            assert connection.scalar(text("SELECT 1")) == 1


def test_a_write_that_fails_leaves_nothing_and_quotes_no_value(database_url):
    def write_twice(database):
        with database.writing(lock="test") as connection:
            for _ in range(2):
                connection.execute(text("INSERT INTO alembic_version VALUES (:v)"), {"v": "private"})

    with Database(database_url) as database:
        with pytest.raises(StorageError) as failure:
            write_twice(database)
        assert "private" not in str(failure.value)
        assert version(database) == REVISIONS[-1:]


def test_a_connection_that_the_server_ends_is_named_as_that_and_the_next_one_works(postgres_url):
    with Database(postgres_url) as database:
        with pytest.raises(StorageError, match="broke off the connection"), database.reading() as connection:
            connection.execute(text("SELECT pg_terminate_backend(pg_backend_pid())"))
        assert version(database) == REVISIONS[-1:]


def test_an_unreachable_server_is_named_without_its_password():
    database = Database(f"postgresql://buyer:hunter2@127.0.0.1:{free_port()}/food?password=hunter2")
    with pytest.raises(StorageError, match="cannot be reached") as failure:
        database.open()
    assert "hunter2" not in f"{failure.value} {database!r}"


@pytest.mark.parametrize("url", ["", "food.db", "mysql://buyer:hunter2@127.0.0.1/food", "sqlite://"])
def test_an_unusable_url_is_refused_with_an_example(url):
    with pytest.raises(StorageError, match="sqlite:///") as refusal:
        Database(url)
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize("password", ["a@hunter2", "a@b/hunter2", "a@hunter2?b"])
def test_a_password_that_would_be_read_as_the_host_is_refused_unshown(password):
    with pytest.raises(StorageError, match="%40") as refusal:
        Database(f"postgresql://buyer:{password}@127.0.0.1/food")
    escaped = Database(f"postgresql://buyer@home:{password.replace('@', '%40')}@127.0.0.1/food")
    assert "hunter2" not in f"{refusal.value} {escaped!r}"


def test_alembic_is_not_loaded_for_a_current_database(tmp_path):
    program = "import sys, upay3food_storage_sql as s; s.Database(sys.argv[1]).open(); print(*sys.modules)"
    command = [sys.executable, "-c", program, f"sqlite:///{tmp_path}/store"]
    first, second = (subprocess.check_output(command, text=True).split() for _ in range(2))
    assert "alembic" in first
    assert "alembic" not in second
