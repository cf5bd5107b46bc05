"""What is particular to the npm package. All of it runs on the packed file, installed outside the checkout."""

import json
import os
import queue
import re
import shutil
import signal
import subprocess
import tarfile
from functools import partial
from http.server import SimpleHTTPRequestHandler

from loop_scenarios import as_logged
from relay import Relay
from scripted_match import SEED, reference_events, store_yard, whole_match
from scripts import BUILT, Log, script_of
from service import ROOT, Service

TEN_LINES = re.search(r"```js\n(.*?)```", (ROOT / "docs" / "javascript.md").read_text(), re.DOTALL)[1]
PAGE = """<script type="importmap">{"imports": {"prowl-client": "./node_modules/prowl-client/dist/index.js",
"pbf": "./node_modules/pbf/index.js"}}</script><script type="module" src="page.js"></script>"""


def run_in(folder, *command):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stdout + done.stderr
    return done


def test_the_ten_lines_run(npm_game, prowl):
    assert TEN_LINES.count("\n") <= 10
    (npm_game / "ten.js").write_text(TEN_LINES.replace("{ map:", f'{{ url: "{prowl.url}", map:'))
    done = run_in(npm_game, "node", "ten.js")
    assert re.findall(r"grunt-1 at x = 4\.5\d* leaves you (\d+) HP", done.stdout) == ["20", "10", "0"]
    assert done.stderr == ""


def test_the_types_accept_the_ten_lines_and_catch_mistakes(npm_game):
    mistakes = ['world.on("damaged", () => {});', "player.position.x = 1;", "grunt.interpolator;",
                "world.load;", 'world.addAgent({ id: "a", position: {} });']
    (npm_game / "typed.ts").write_text(TEN_LINES + "".join(f"// @ts-expect-error\n{line}\n" for line in mistakes))
    compiler = ROOT / "api" / "clients" / "typescript" / "node_modules" / ".bin" / "tsc"
    for module, resolution in ("nodenext", "nodenext"), ("esnext", "bundler"):
        assert run_in(npm_game, compiler, "--noEmit", "--strict", "--target", "es2020", "--module", module,
                      "--moduleResolution", resolution, "typed.ts").stdout == ""


def test_it_ships_only_what_a_game_needs():
    with tarfile.open(BUILT / "prowl-client.tgz") as packed:
        assert {name.split("/")[1] for name in packed.getnames()} == {"dist", "generated", "package.json"}


def test_a_listener_that_throws_loses_nothing_and_what_no_one_hears_is_logged_once(npm_game, prowl):
    warnings = run_in(npm_game, "node", "listeners.js", prowl.url).stderr.splitlines()
    assert [sum(word in line for line in warnings) for word in ("grnut", "nowhere")] == [1, 1], warnings


def test_an_obstacle_follows_an_object(npm_game):
    assert run_in(npm_game, "node", "obstacles.js").stderr == ""


class Site(SimpleHTTPRequestHandler):
    def do_POST(self):
        self.server.logs.put(Log(json.loads(self.rfile.read(int(self.headers["Content-Length"])))))
        self.send_response(204)
        self.end_headers()

    def log_message(self, *arguments):
        pass


def log_of_page(site, profile):
    site.logs = queue.Queue()
    flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
             "--disable-component-update", "--disable-sync", "--no-proxy-server", f"--user-data-dir={profile}",
             "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--remote-debugging-port=0",
             *(["--no-sandbox"] if os.geteuid() == 0 else [])]
    with subprocess.Popen([shutil.which("chromium"), *flags, site.url], stderr=subprocess.DEVNULL,
                          start_new_session=True) as browser:
        try:
            return site.logs.get(timeout=120)
        finally:
            os.killpg(browser.pid, signal.SIGKILL)


def test_a_page_on_another_origin_plays_the_match_in_chromium(npm_game, tmp_path):
    with Relay(None, partial(Site, directory=npm_game)) as site:
        service = Service(tmp_path / "service", ("--listen", "127.0.0.1:0", "--allow-origin", site.url),
                          PROWL_ADMIN_TOKEN="admin-secret", PROWL_GAME_TOKEN="game-secret")
        try:
            service.token = "admin-secret"
            store_yard(service)
            expected = as_logged(reference_events(service))
            script = script_of(whole_match(), url=service.url, token="game-secret", map="yard", seed=SEED)
            (npm_game / "script.json").write_text(json.dumps(script))
            (npm_game / "index.html").write_text(PAGE)
            assert log_of_page(site, tmp_path / "profile").clean()["event"] == expected
        finally:
            service.stop()
