"""The screens of a saved file. They differ little from one another, so gzip makes them small."""

import gzip
import json
from base64 import b64encode

import gevent
from flask import render_template
from markupsafe import Markup

from webapp.export.bundling import with_own_images


def screen(template: str, **values: object) -> Markup:
    # Other visitors get their turn between screens. With 0, waiting sockets may not be looked at.
    gevent.sleep(0.0001)
    return Markup(with_own_images(render_template(template, mode="saved", **values)))


def packed(contents: object) -> str:
    return gevent.get_hub().threadpool.apply(_packed, (json.dumps(contents).encode(),))


def _packed(data: bytes) -> str:
    return b64encode(gzip.compress(data, compresslevel=6, mtime=0)).decode()
