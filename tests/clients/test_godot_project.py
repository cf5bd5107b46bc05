"""The addon as a project has it: in the editor, in the demo, and in a release export."""

import json
import shutil
import socket

import pytest
from forward_proxy import Listener, proxy_variables
from godot.engine import ENGINE, HERE, PROJECT, SOURCE, Run, copy_source, godot
from scripts import DRIVERS
from service import Service

pytestmark = pytest.mark.skipif("godot" not in DRIVERS, reason="the godot driver was not picked")

PLAYING = ["--fixed-fps", "60", "--quit-after", "10000"]
PRESET = """[preset.0]
name="Linux"
platform="Linux"
runnable=true
export_filter="all_resources"
include_filter=""
exclude_filter=""
script_export_mode=0

[preset.0.options]
custom_template/release={template}
"""


@pytest.fixture
def checkout(tmp_path):
    return copy_source(tmp_path / "project")


@pytest.fixture
def demo(checkout):
    shutil.copy(HERE / "demo_player.gd", checkout)
    with (checkout / "project.godot").open("a") as settings:
        settings.write('\n[autoload]\nDemoPlayer="*res://demo_player.gd"\n')
    godot(checkout, "--import").complains_of()
    return checkout


@pytest.fixture
def fresh(tmp_path):
    service = Service(tmp_path / "fresh")
    yield service
    service.stop()


def files_of(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*")
            if path.is_file() and ".godot" not in path.parts}


def holders_of(secret, folder):
    return [path for path in folder.rglob("*") if path.is_file() and secret.encode() in path.read_bytes()]


def assert_won(played):
    assert "The courtyard is yours" in played["notice"] and played["again"] == "Monsters left: 4"
    assert played["height"] == pytest.approx(0, abs=0.03)


def test_a_fresh_checkout_opens_in_the_editor_which_finds_nothing_to_add(checkout):
    godot(checkout, "--editor", "--quit-after", "200", "res://demo/courtyard.tscn").complains_of()
    assert files_of(checkout) == files_of(SOURCE)


def test_the_demo_plays_against_a_fresh_service(demo, fresh):
    assert_won(godot(demo, *PLAYING, PROWL_URL=fresh.url).complains_of())
    assert fresh.get("/v1/maps/godot-courtyard/mesh").json["summary"]["islands"] == 1


def test_the_demo_says_how_to_start_the_service(demo):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{closed.getsockname()[1]}"
        notice = godot(demo, *PLAYING, PROWL_URL=url, SCENE="no_service").complains_of()["notice"]
    assert "make run" in notice and url in notice


@pytest.mark.skipif(not (ENGINE / "template").exists(), reason="the godot on PATH has no release export template")
def test_a_release_export_plays_and_has_no_admin_token(demo, guarded, tmp_path):
    (demo / "export_presets.cfg").write_text(PRESET.format(template=json.dumps(str(ENGINE / "template"))))
    game = tmp_path / "export" / "game.bin"
    game.parent.mkdir()
    tokens = {"PROWL_ADMIN_TOKEN": "admin-secret", "PROWL_GAME_TOKEN": "game-secret"}
    godot(demo, "--export-release", "Linux", game, **tokens).complains_of()
    assert holders_of("class_name ProwlUpload", game.parent) and holders_of("admin-secret", game.parent) == []
    shutil.rmtree(demo)
    played = Run(tmp_path / "home", ENGINE / "launch", game, "--headless", *PLAYING, PROWL_URL=guarded.url, **tokens)
    assert played.complains_of()["is_debug"] is False
    assert_won(played)


def test_the_editors_dialog_asks_before_it_replaces_and_gives_away_no_token(guarded, tmp_path):
    project = shutil.copytree(PROJECT, tmp_path / "project")
    (project / "tests" / "plugin.cfg").write_text(
        '[plugin]\nname="Designer"\ndescription=""\nauthor=""\nversion=""\nscript="designer.gd"\n')
    (project / "crypt.tscn").write_text((HERE / "crypt.tscn").read_text() + f'url = "{guarded.url}"\n')
    settings = project / "project.godot"
    settings.write_text(settings.read_text().replace('/plugin.cfg"', '/plugin.cfg", "res://tests/plugin.cfg"'))
    with Listener() as proxy:
        edited = godot(project, "--editor", "res://crypt.tscn", TYPED_TOKEN="admin-secret",
                       EDITORS_PROXY_PORT=str(proxy.server_port), **proxy_variables(proxy, 0)).complains_of()
    opened, refused, stored, asked, replaced = edited["shown"]
    assert opened == [True, "crypt", guarded.url] and "401" in refused[0]
    assert stored == replaced and "Walkable area: 50.0" in stored[0] and stored[1] == "Upload"
    assert "Replace it?" in asked[0] and asked[1] == "Replace"
    assert len(guarded.get("/v1/maps/crypt/revisions").json["items"]) == 2
    assert guarded.get("/v1/maps/crypt").json["markers"] == [
        {"id": "Altar", "position": {"x": 2, "y": 1}, "tags": ["holy"]}]
    assert edited["token_kept"] == [True, False] and proxy.seen == []
    assert "upload.gd" in (project / "crypt.tscn").read_text()
    # The editor drops the value of an exported packed array whose default is written as [].
    assert "polygon = PackedVector2Array(0, 0, 8, 0, 8, 8)" in (project / "crypt.tscn").read_text()
    assert holders_of("admin-secret", project) + holders_of("admin-secret", tmp_path / "home") == []
