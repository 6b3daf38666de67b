import json
import shutil

import pytest
from django.core.management import call_command

from tests.newsroom import workload
from tests.newsroom.stored_desk import STORED
from tests.support.desk import RunningDesk, wait_for


def test_the_migrations_match_the_models(db):
    call_command("makemigrations", check=True, dry_run=True, verbosity=0)


@pytest.mark.parametrize("folder", sorted(STORED.glob("*/")), ids=lambda folder: folder.name)
def test_a_data_folder_from_each_release_opens_and_can_be_worked_on(tmp_path, folder):
    shutil.copytree(folder, tmp_path / "data")
    expected = json.loads((folder / "expected.json").read_text())
    with RunningDesk(tmp_path) as desk:
        wait_for(lambda: desk.call(workload.idle))
        contents = json.loads(json.dumps(desk.call(workload.contents)))
        assert (contents["articles"], contents["originals"]) == (expected["articles"], expected["originals"])
        assert contents["history"][: len(expected["history"])] == expected["history"]
        assert len(desk.call(workload.search, "librarian")) == 4
        check = desk.call(workload.recheck, 4)
        wait_for(lambda: desk.call(workload.article, 4)["last_check"] == check)
