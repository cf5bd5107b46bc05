"""A client's token reaches no proxy that its host is exempt from, and follows no redirect."""

import subprocess

import pytest
from forward_proxy import EXEMPT, HOST, NOT_EXEMPT, VARIABLES, Listener, proxy_variables, with_host_names
from scripts import AWAIT_ERROR, BUILT, DRIVERS, agent, play
from service import environment

TOKEN = "game-secret"


@pytest.fixture(params=["c", *DRIVERS])
def post(request, tmp_path, monkeypatch):
    """Has a client post to a URL until its first error."""
    def post_with_c(url):
        example = with_host_names(BUILT / "c-example", tmp_path / "example")
        with subprocess.Popen([example, f"{url}/v1/tick"], env=environment(PROWL_GAME_TOKEN=TOKEN),
                              stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as game:
            game.stderr.readline()
            game.kill()

    def post_with_driver(url):
        with_host_names(BUILT / f"{request.param}-driver", tmp_path / "hosted-driver")
        play(tmp_path / "hosted", tmp_path, [agent("m", "grunt", (0, 0)), AWAIT_ERROR], url=url, token=TOKEN)

    def post_in(url, variables):
        for name in VARIABLES:
            monkeypatch.delenv(name, raising=False)
            if variables.get(name):
                monkeypatch.setenv(name, variables[name])
        (post_with_c if request.param == "c" else post_with_driver)(url)

    post_in.client = request.param
    return post_in


@pytest.mark.parametrize("host, exemptions", [*EXEMPT, ("127.0.0.2", {})], ids=str)
def test_a_host_that_is_exempt_is_called_with_no_proxy(post, host, exemptions):
    with Listener() as proxy, Listener(address=host if host[0].isdigit() else "127.0.0.1") as service:
        post(f"http://{host}:{service.server_port}", proxy_variables(proxy, service.server_port, **exemptions))
        assert proxy.seen == [] and TOKEN in service.seen[0]


@pytest.mark.parametrize("no_proxy", NOT_EXEMPT)
def test_another_host_is_left_to_the_proxy_which_sees_no_token_for_https(post, no_proxy):
    with Listener() as proxy, Listener() as service:
        post(f"https://{HOST}:{service.server_port}", proxy_variables(proxy, service.server_port, no_proxy=no_proxy))
        # Node's fetch and Godot's HTTPClient use no proxy.
        assert bool(proxy.seen) == (post.client not in ("node", "godot")) and TOKEN not in "".join(proxy.seen)


@pytest.mark.parametrize("post", ["c"], indirect=True)
@pytest.mark.parametrize("bits, is_direct", [(103, True), (104, False)])
def test_the_c_example_finds_a_range_in_either_variable(post, bits, is_direct):
    """That address is loopback, but not written as such."""
    with Listener() as proxy, Listener() as service:
        variables = proxy_variables(proxy, service.server_port, no_proxy="other.test", NO_PROXY=f"::ffff:7e00:0/{bits}")
        post(f"http://[::ffff:7f00:1]:{service.server_port}", variables)
        assert (bool(service.seen), bool(proxy.seen)) == (is_direct, not is_direct)


def test_no_redirect_is_followed(post):
    with Listener() as elsewhere, Listener(elsewhere.url) as moved:
        post(moved.url, {})
        assert TOKEN in moved.seen[0] and elsewhere.seen == []


@pytest.mark.parametrize("url", ["http://localhost/?token=secret", "http://localhost#secret", "http://me:1/secret@a"])
@pytest.mark.parametrize("client", DRIVERS)
def test_a_url_with_a_secret_is_never_quoted(client, tmp_path, url):
    refusal, = play(client, tmp_path, [], url=url)["refused"]
    assert "url" in refusal.lower() and "secret" not in refusal
