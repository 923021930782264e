import socket

import pytest

from engine.core.errors import InputError
from engine.launch import serve


def test_a_port_in_use_is_a_clear_error():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(InputError, match=f"Port {port} cannot be used.*--port"):
            serve(port, open_browser=False)


def test_a_number_that_is_no_port_is_a_clear_error():
    with pytest.raises(InputError, match="not a port"):
        serve(70000, open_browser=False)
