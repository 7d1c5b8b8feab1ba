"""Forges cache entries whose checksums hold, as docs/cache.md describes them, with the system's zstd and xxHash."""

import ctypes
import functools
import struct

_FRAME = 1 << 20


class _Hash(ctypes.Structure):
    _fields_ = [("low", ctypes.c_uint64), ("high", ctypes.c_uint64)]


_zstd = ctypes.CDLL("libzstd.so.1")
_xxhash = ctypes.CDLL("libxxhash.so.0")
_xxhash.XXH3_64bits.restype = ctypes.c_uint64
_xxhash.XXH3_128bits.restype = _Hash


def _sized(data):
    return data, ctypes.c_size_t(len(data))


@functools.lru_cache(maxsize=1)
def _frame(content):
    frame = ctypes.create_string_buffer(2 * _FRAME)
    size = _zstd.ZSTD_compress(*_sized(frame), *_sized(content), 1)
    return frame.raw[:size]


def _sealed(entry, content_hash, size, frames):
    rest = entry[16:40].replace(b"kilnraw1", b"kilnobj1") + content_hash + struct.pack("<Q", size) + frames
    return entry[:8] + struct.pack("<Q", _xxhash.XXH3_64bits(*_sized(rest))) + rest


def content_of(record):
    content = ctypes.create_string_buffer(struct.unpack_from("<Q", record, 56)[0])
    assert _zstd.ZSTD_decompress(*_sized(content), *_sized(record)) == len(content)
    return content.raw


def with_content(record, content):
    """A record of the same name, with up to 1 MiB of other content."""
    digest = _xxhash.XXH3_128bits(*_sized(content))
    return _sealed(record, struct.pack("<QQ", digest.high, digest.low), len(content), _frame(content))


def bomb_for(entry):
    """An entry of the same name that unpacks to 1 GiB of zeros."""
    return _sealed(entry, entry[40:56], 1024 * _FRAME, _frame(bytes(_FRAME)) * 1024)
