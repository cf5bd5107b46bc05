"""The examples in the README and the docs work as they are written."""

import json
import re
import subprocess

import pytest
from service import ROOT

PAGES = sorted((ROOT / "docs").glob("*.md"))


def test_the_readmes_curl_gets_a_decision(prowl):
    readme = (ROOT / "README.md").read_text()
    command = re.search(r"^curl .*?'$", readme, re.DOTALL | re.MULTILINE)[0]
    answer = subprocess.check_output(command.replace("8740", str(prowl.port)) + " --noproxy '*'", shell=True, text=True)
    promised = re.findall(r'`("\w+":.*?)`', readme)
    assert len(promised) == 2 and all(text in answer for text in promised)


@pytest.mark.parametrize("page", [page for page in PAGES if "```json" in page.read_text()], ids=lambda page: page.name)
def test_json_examples(prowl, page):
    """A block's label is KIND/ID for a document, POST PATH for a request, or `reply` for the last one's answer."""
    answer = None
    for label, text in re.findall(r"```json ?(.*?)\n(.*?)```", page.read_text(), re.DOTALL):
        if label == "reply":
            # The words for a status are libmicrohttpd's, and differ between its versions.
            assert {**answer, "title": ""} == {**json.loads(text), "title": ""}
        elif label.startswith("POST "):
            answer = prowl.post(f"/v1/{label[5:]}", text).json
        else:
            prowl.put(f"/v1/{label}", text).expect(200, 201)
