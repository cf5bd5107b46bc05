"""Starts HAProxy with the shipped configuration, and gives it a name server as Compose and Kubernetes do."""

import http.client
import shutil
import socket
import socketserver
import ssl
import struct
import subprocess
import threading

from service import ROOT, Client, environment

HAPROXY = shutil.which("haproxy") or "/usr/sbin/haproxy"
TYPE_A = b"\0\1"


class Question(socketserver.BaseRequestHandler):
    def handle(self):
        query, sender = self.request
        labels, at = [], 12
        while query[at]:
            labels.append(query[at + 1:at + 1 + query[at]].decode())
            at += 1 + query[at]
        addresses = list(self.server.addresses.get(".".join(labels), [])) if query[at + 1:at + 3] == TYPE_A else []
        head = query[:2] + struct.pack("!5H", 0x8180, 1, len(addresses), 0, 0)
        records = [struct.pack("!3HIH", 0xC00C, 1, 1, 0, 4) + socket.inet_aton(address) for address in addresses]
        sender.sendto(head + query[12:at + 5] + b"".join(records), self.client_address)


class NameServer(socketserver.UDPServer):
    """`addresses` has a list for each name, and may be changed at any time."""

    def __init__(self, addresses, at=("127.0.0.1", 0)):
        super().__init__(at, Question)
        self.addresses = addresses
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def stop(self):
        self.shutdown()
        self.server_close()


class Caller(Client):
    """A client with a token, on any connection."""

    def __init__(self, connection, token):
        self.connection, self.token = connection, token


class Proxy:
    def __init__(self, folder, secrets, names, **variables):
        self.certificate, self.log = secrets / "tls.crt", folder / "proxy.log"
        # It inherits its sockets, so nothing can take their ports first.
        with socket.create_server(("127.0.0.1", 0)) as front, socket.create_server(("127.0.0.1", 0)) as probe, \
                self.log.open("w") as log:
            self.port, self.probe_port = front.getsockname()[1], probe.getsockname()[1]
            variables.update(PROXY_LISTEN=f"fd@{front.fileno()}", PROXY_PROBE=f"fd@{probe.fileno()}",
                             PROXY_CERTIFICATE=str(self.certificate),
                             PROXY_NAMESERVER="%s:%d" % names.server_address)
            self.process = subprocess.Popen([HAPROXY, "-db", "-f", ROOT / "deploy" / "proxy" / "haproxy.cfg"],
                                            env=environment(**variables), stdout=log, stderr=log,
                                            pass_fds=(front.fileno(), probe.fileno()))

    def connect(self):
        context = ssl.create_default_context(cafile=self.certificate)
        return http.client.HTTPSConnection("127.0.0.1", self.port, timeout=60, context=context)

    def stop(self):
        self.process.terminate()
        self.process.wait(timeout=60)
