import io
import time

import pytest

from es_mappings import published


def wait_for(visitor, address, headers=None):
    deadline = time.monotonic() + 180
    while time.monotonic() < deadline:
        job = visitor.get(address, headers={"Accept": "application/json", **(headers or {})}).json
        if job["state"] != "running":
            return job
        time.sleep(0.2)
    pytest.fail("The job did not end")


def test_the_corpora_and_their_health(admin, places):
    card = admin.get("/admin").text.partition(f">{places.name}<")[2].partition("</section>")[0]
    assert "5 articles, 6 facet nodes" in card
    assert (
        admin.get(f"/admin/corpora/{places.name}").headers["Cache-Control"] == "private, no-store"
    )


def test_what_is_not_there(admin, places, corpus):
    for page in ("", "/tree", "/terms", "/jobs/1"):
        assert admin.get(f"/admin/corpora/{corpus.name}{page}").status_code == 404
    assert admin.get("/admin/corpora/No*Name/rows").status_code == 400
    assert admin.get(f"/admin/corpora/{places.name}/tree?node=absent&made=x").status_code == 200


def test_the_table_of_terms_is_sorted_filtered_and_paged(admin, places):
    address = f"/admin/corpora/{places.name}/terms"
    first = admin.get(address).text
    assert "term 099" in first and "term 100" not in first and "500.0" in first
    assert "term 149" in admin.get(f"{address}?page=99").text
    answer = admin.get(
        f"{address}?q=M+14&show=selected&sort=df", headers={"Accept": "application/json"}
    )
    assert [row["df"] for row in answer.json["terms"]] == [148, 146, 144, 142, 140]


def test_every_edit_and_its_undoing(admin, submit, client, publish_places):
    corpus = publish_places()
    base = f"/admin/corpora/{corpus.name}"

    def edit(action, node, value=None):
        return submit(admin, f"{base}/edits", action=action, node=node, value=value)

    def tree():
        return {
            n.id: (n.label, n.parent) for n in published.current(client, corpus).tree.nodes.values()
        }

    before = tree()
    assert "Turkey &lt;b&gt;" in admin.get(f"{base}/tree?q=turk").text
    refused = edit("move", "place:turkey", "georgia")
    assert refused.status_code == 400 and "Places &gt; America &gt; Georgia" in refused.text
    assert edit("burn", "place:turkey").status_code == 400
    assert edit("move", "place:europe", "place:georgia").status_code == 400
    assert edit("rename", "place:turkey", "").status_code == 400

    assert edit("merge", "place:turkey", "").status_code == 400

    assert [edit("move", "place:europe", blank).status_code for blank in ("", " ")] == [400, 400]

    edit("rename", "place:turkey", "Türkiye")
    edit("move", "place:europe")
    edit("move", "place:turkey", "europe")
    edit("merge", "place:georgia-us", "Europe > Georgia")
    edit("pin", "place:turkey")
    hidden = admin.get(edit("hide", "place:america").location).text
    assert "Show again" in hidden and "Hidden from readers" in hidden
    assert tree()["place:turkey"] == ("Türkiye", "place:europe")
    assert tree()["place:europe"] == ("Europe", None)
    assert not {"place:america", "place:georgia-us"} & tree().keys()

    edits = admin.get(f"{base}/tree", headers={"Accept": "application/json"}).json["edits"]
    assert [each["action"] for each in edits] == ["rename", "move", "move", "merge", "pin", "hide"]
    for each in reversed(edits):
        assert submit(admin, f"{base}/edits/{each['id']}/undo").status_code == 303
    assert tree() == before


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"file": "/etc/hostname"}, "Choose a file"),
        ({"corpus": "../news"}, "cannot name a corpus"),
        ({"mode": "replace"}, "Tick the box"),
        ({"mode": "add"}, "There is no corpus"),
        ({"encoding": "klingon"}, "No encoding is named"),
    ],
)
def test_a_bad_upload_is_refused_before_a_job_starts(admin, submit, corpus, changes, cause):
    form = {"corpus": corpus.name, "file": (io.BytesIO(b"title\nA\n"), "a.csv"), **changes}
    answer = submit(admin, "/admin/upload", **form)
    assert answer.status_code == 400 and cause in answer.text
    assert admin.get(f"/admin/corpora/{corpus.name}").status_code == 404


def test_an_upload_has_a_limit(make_app, password, corpus):
    visitor = make_app(max_upload_mb=1).test_client()
    form = {"corpus": corpus.name, "file": (io.BytesIO(bytes(2**21)), "a.csv")}
    answer = visitor.post(
        "/admin/upload", data=form, headers={"Authorization": f"Bearer {password}"}
    )
    assert answer.status_code == 413 and "over 1 MB" in answer.json["error"]


def test_a_script_uploads_and_the_files_name_is_only_a_label(make_app, password, corpus, news_file):
    script, token = make_app().test_client(), {"Authorization": f"Bearer {password}"}
    form = {"corpus": corpus.name, "file": (io.BytesIO(b""), str(news_file))}
    answer = script.post("/admin/upload", data=form, headers=token)
    assert answer.status_code == 202
    job = wait_for(script, answer.location, token)
    assert (job["state"], job["error"]) == ("failed", "news.jsonl: it is empty.")
