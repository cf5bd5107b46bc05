"""The examples in the README and the docs work as they are written."""

import json
import re
import subprocess

import pytest
from c_source import rows_of
from service import ROOT

PAGES = sorted((ROOT / "docs").glob("*.md"))


def test_the_readmes_curl_gets_a_decision(prowl):
    readme = (ROOT / "README.md").read_text()
    command = re.search(r"^curl .*?'$", readme, re.DOTALL | re.MULTILINE)[0]
    answer = subprocess.check_output(command.replace("8740", str(prowl.port)) + " --noproxy '*'", shell=True, text=True)
    promised = re.findall(r'`("\w+":.*?)`', readme)
    assert len(promised) == 2 and all(text in answer for text in promised)


def test_the_protobuf_pages_command_gets_a_decision(prowl):
    command = re.search(r"```sh\n(.*?)```", (ROOT / "docs" / "protobuf.md").read_text(), re.DOTALL)[1]
    answer = subprocess.check_output(command.replace("localhost:8740", f"--noproxy '*' localhost:{prowl.port}"),
                                     shell=True, text=True, cwd=ROOT)
    assert 'action: "chase"' in answer and "x: 0.8" in answer


def holds(whole, part):
    """Whether each field that `part` shows is so in `whole`. Lists must be of one length."""
    if isinstance(part, dict):
        return all(key in whole and holds(whole[key], value) for key, value in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


@pytest.mark.parametrize("page", [page for page in PAGES if "```json" in page.read_text()], ids=lambda page: page.name)
def test_json_examples(fresh, page):
    """A block's label is KIND/ID for a document, METHOD PATH for a request, or `reply` for the last one's answer."""
    answer = None
    for label, text in re.findall(r"```json ?(.*?)\n(.*?)```", page.read_text(), re.DOTALL):
        if label == "reply":
            assert holds(answer, json.loads(text)), answer
        elif " " in label:
            method, path = label.split()
            answer = fresh.request(method, f"/v1/{path}", text).json
            assert page.name == "api.md" or not answer.get("errors") and not answer.get("problems"), answer
        else:
            fresh.put(f"/v1/{label}", text).expect(200, 201)


@pytest.mark.parametrize("table, row, page, spelling", [
    ("NODE_TYPES", r'\{"(\w+)", +NODE_', "brains.md", "`{}`"), ("FACTS", r'\{"([\w.]+)",', "brains.md", "`{}`"),
    ("PICK_FACTS", r'\{"(\w+)",', "picks.md", "`P.{}`")])
def test_the_reference_has_every_node_and_name(table, row, page, spelling):
    names = re.findall(row, rows_of(table))
    reference = (ROOT / "docs" / page).read_text()
    assert len(names) == len(re.findall(r'^    \{"', rows_of(table), re.MULTILINE)) > 0
    assert [name for name in names if spelling.format(name) not in reference] == []
