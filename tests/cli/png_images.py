"""PNG files whose bytes depend on nothing but their pixels: they are not compressed."""

import struct
import zlib


def png(width, height, pixel):
    """`pixel(x, y)` gives red, green, blue and alpha, each of which is taken modulo 256."""
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    rows = [bytes([0, *(value % 256 for x in range(width) for value in pixel(x, y))]) for y in range(height)]
    blocks = b"".join(struct.pack("<BHH", y == height - 1, len(row), len(row) ^ 0xFFFF) + row
                      for y, row in enumerate(rows))
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0))
            + chunk(b"IDAT", b"\x78\x01" + blocks + struct.pack(">I", zlib.adler32(b"".join(rows))))
            + chunk(b"IEND", b""))
