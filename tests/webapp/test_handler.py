"""What the server puts on the wire."""

from io import BytesIO
from unittest.mock import Mock

from gevent import pywsgi

from webapp.server import Handler


def packets(app):
    connection = Mock()
    server = pywsgi.WSGIServer(("127.0.0.1", 0), app, log=None)
    request = BytesIO(b"GET / HTTP/1.1\r\n\r\n")
    Handler(connection, ("127.0.0.1", 1), server, request).handle_one_request()
    return [bytes(call.args[0]) for call in connection.sendall.call_args_list]


def test_an_answer_goes_out_with_its_head():
    def app(environ, start_response):
        start_response("200 OK", [])
        return [b"a step"]

    (packet,) = packets(app)
    assert packet.startswith(b"HTTP/1.1 200 OK\r\n")
    assert packet.endswith(b"\r\n\r\na step")


def test_a_stream_holds_nothing_back():
    def app(environ, start_response):
        start_response("200 OK", [])
        yield b"one"
        yield b"two"

    first, *rest = packets(app)
    assert first.endswith(b"\r\n\r\n3\r\none\r\n")
    assert rest == [b"3\r\ntwo\r\n", b"0\r\n\r\n"]


def test_a_stream_that_fails_is_not_followed_by_an_error_page():
    def app(environ, start_response):
        start_response("200 OK", [])
        yield b"one"
        raise RuntimeError

    (packet,) = packets(app)
    assert packet.endswith(b"one\r\n")
