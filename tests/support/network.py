"""Watching a process at its system calls, where native libraries and child processes are seen too."""

import ipaddress
import re
import shutil
import subprocess
from functools import cache

_STRACE = ["strace", "-D", "-f", "-qq", "--seccomp-bpf", "-s0", "-e", "trace=connect,sendto,sendmsg,sendmmsg"]
_ADDRESS = re.compile(r'sin6?_port=htons\((\d+)\).*?(?:inet_addr\(|inet_pton\(AF_INET6, )"([^"]+)"')


@cache
def can_watch():
    return bool(shutil.which("strace")) and subprocess.run([*_STRACE, "true"], capture_output=True).returncode == 0


def watching(log):
    """What to put before a command."""
    return [*_STRACE, "-o", str(log)] if can_watch() else []


def addresses(log):
    found = _ADDRESS.findall(log.read_text(errors="replace")) if can_watch() else []
    return {(host.removeprefix("::ffff:"), int(port)) for port, host in found}


def beyond_loopback(log):
    """A name's look-up counts, even through a resolver on this machine."""
    return {(host, port) for host, port in addresses(log) if port == 53 or not ipaddress.ip_address(host).is_loopback}
