"""The migrations equal the models, and an upgrade never costs a label."""

import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from alembic.script import ScriptDirectory
from sqlalchemy import inspect, text

from annotator.errors import StudyError
from annotator.store import upgrades
from annotator.store.database import DATABASE_FILE, open_study
from annotator.store.models import Base
from tests.support.factories import label_next, make_person, make_round
from tests.support.stored import everything

NEXT_MIGRATION = """
import sqlalchemy as sa
from alembic import op

revision = "9000"
down_revision = "{previous}"

def upgrade():
    op.add_column("labels", sa.Column("mood", sa.Text()))
    op.execute("{statement}")
"""


def describe(connection):
    """Every column, key, check and index, the conditions of partial ones included."""
    found = inspect(connection)
    parts = (
        *(found.get_columns, found.get_foreign_keys, found.get_unique_constraints),
        *(found.get_check_constraints, found.get_indexes, lambda t: [found.get_pk_constraint(t)]),
    )

    def plain(value):
        return {k: plain(v) for k, v in value.items()} if isinstance(value, dict) else str(value)

    tables = set(found.get_table_names()) - {"alembic_version"}
    return {t: [sorted(str(plain(row)) for row in part(t)) for part in parts] for t in tables}


@pytest.fixture
def filled(study):
    make_round(study)
    label_next(study, make_person(study), "AB", note="Kept: ± 📈")
    return everything(study)


def release_next_version(patch, folder, statement):
    shutil.copytree(upgrades.MIGRATIONS, folder)
    script = NEXT_MIGRATION.format(previous=upgrades.REVISIONS[-1], statement=statement)
    (folder / "versions" / "9000_next.py").write_text(script)
    patch.setattr(upgrades, "MIGRATIONS", folder)
    patch.setattr(upgrades, "REVISIONS", (*upgrades.REVISIONS, "9000"))


def test_the_migrations_build_what_the_models_describe(study):
    with study.engine.begin() as connection:
        migrated = describe(connection)
        Base.metadata.drop_all(connection)
        Base.metadata.create_all(connection)
        assert migrated == describe(connection)
    assert set(migrated) == set(Base.metadata.tables)


def test_every_migration_is_listed():
    scripts = ScriptDirectory(str(upgrades.MIGRATIONS)).walk_revisions()
    assert tuple(reversed([script.revision for script in scripts])) == upgrades.REVISIONS


def test_an_upgrade_backs_up_first_and_a_second_run_changes_nothing(
    study, database_url, filled, tmp_path
):
    with pytest.MonkeyPatch.context() as patch:
        release_next_version(patch, tmp_path / "100% new", "UPDATE labels SET mood = 'calm'")
        for _ in range(2):
            with open_study(study.folder, database_url) as upgraded, upgraded.reading() as session:
                assert everything(upgraded) == filled
                assert session.scalars(text("SELECT mood FROM labels")).all() == ["calm"] * 2
    [backup] = (study.folder / "backups").iterdir()
    with open_study(backup, create=False) as earlier:
        assert everything(earlier) == filled


def test_a_failed_step_leaves_the_old_study_usable(study, database_url, filled, tmp_path):
    with pytest.MonkeyPatch.context() as patch:
        release_next_version(patch, tmp_path / "next", "UPDATE labels SET nonsense = 1")
        with pytest.raises(StudyError, match="could not be upgraded and is as it was"):
            open_study(study.folder, database_url)
    with open_study(study.folder, database_url) as old:
        assert everything(old) == filled
        assert "mood" not in {c["name"] for c in inspect(old.engine).get_columns("labels")}


def test_a_newer_study_is_refused_untouched(study, database_url, filled):
    with study.writing() as session:
        session.execute(text("UPDATE alembic_version SET version_num = '9000'"))
    study.close()
    files = {path: path.read_bytes() for path in study.folder.iterdir()}
    with pytest.raises(StudyError, match=r"newer whichrun.*Upgrade whichrun"):
        open_study(study.folder, database_url)
    assert {path: path.read_bytes() for path in study.folder.iterdir()} == files
    assert everything(study) == filled


def test_a_study_opened_by_several_at_once_is_created_once(tmp_path, database_url):
    def key(_):
        with open_study(tmp_path / "new study?#%", database_url) as study:
            return study.secret_key

    with ThreadPoolExecutor(4) as pool:
        [secret] = set(pool.map(key, range(4)))
    assert len(secret) == 64
    assert (tmp_path / "new study?#%" / DATABASE_FILE).exists() == (database_url is None)
