"""What the private servers share: finding a program, a port, a folder and an account."""

import grp
import os
import pwd
import secrets
import shutil
import socket
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path


class MissingProgram(Exception):
    """A server is not installed. A test that meets this is skipped."""


def find_program(name, package, *folders):
    found = shutil.which(name, path=os.pathsep.join([*map(str, folders), *os.get_exec_path()]))
    if found is None:
        raise MissingProgram(f"{name} is not installed (Debian package {package})")
    return Path(found)


def free_port():
    """One from below the kernel's own range, so that no outgoing connection takes it meanwhile."""
    while True:
        port = 10_000 + secrets.randbelow(22_000)
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


def account():
    """Whom a server runs as: they refuse root."""
    return pwd.getpwnam("nobody") if os.getuid() == 0 else pwd.getpwuid(os.getuid())


def group_name():
    return grp.getgrgid(account().pw_gid).gr_name


def as_account():
    """Keywords for `subprocess` that run a program as `account()`."""
    if os.getuid() != 0:
        return {}
    return {"user": account().pw_uid, "group": account().pw_gid, "extra_groups": []}


def give(path):
    if os.getuid() == 0:
        os.chown(path, account().pw_uid, account().pw_gid)


@contextmanager
def server_folder():
    """A folder with a short path, because it will hold Unix sockets."""
    folder = Path(tempfile.mkdtemp(prefix="gm"))
    try:
        give(folder)
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def wait_until(condition, what, seconds=30):
    """Poll until `condition()` is true, and return its value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"gave up waiting for {what}")
        time.sleep(0.01)
    return value
