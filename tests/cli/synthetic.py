"""Files put together byte by byte, for what no compiler at hand makes."""

import gzip
import io
import struct
import tarfile
import zipfile

KINDS = {"p": 1, "s": 2, "l": 8, "x": 0x40}
VARIANT_FLAGS = {"a": 0x100000, "f": 0x200000}
LZ4, ZSTD = 0x2000, 0x8000
KERNEL = b".text.k\0.nv.constant0.k\0.entry k("


def entry(word, version=None, payload=KERNEL, flags=0):
    """One image, such as "s90a" or "p80". A PTX image is of ISA 7.0 unless told otherwise."""
    major, minor = version or ((7, 0) if word[0] == "p" else (1, 7))
    flags |= 0x11 | VARIANT_FLAGS.get(word[-1], 0)
    padded = payload + bytes(-len(payload) % 8)
    size = len(payload) if flags & (LZ4 | ZSTD) else 0
    header = struct.pack("<HHIQII", KINDS[word[0]], 0x101, 64, len(padded), size, 0)
    header += struct.pack("<HHI8xQ8xQ", minor, major, int(word[1:].rstrip("af")), flags, size)
    return header + padded


def container(*entries):
    """Each entry is bytes, or words for entry()."""
    body = b"".join(
        item if isinstance(item, bytes) else b"".join(map(entry, item.split())) for item in entries
    )
    return struct.pack("<IHHQ", 0xBA55ED50, 1, 16, len(body)) + body


def concatenated(*words):
    """What `nvcc --concat` makes of several images: one payload, and a table of their headers."""
    table = b"".join(entry(word)[:64] for word in words)
    frame = zstd_frame(KERNEL * len(words))
    padded = frame + bytes(-len(frame) % 8)
    header = struct.pack("<HHIQII", 256, 0x101, 72 + len(table), len(padded), len(frame), 64)
    header += struct.pack("<16xQ8xQ", 0x11 | ZSTD, len(KERNEL) * len(words))
    return header + struct.pack("<II", len(words), 8 + len(table)) + table + padded


def link_wrapper(address):
    return struct.pack("<IIQQ", 0x466243B1, 2, address, 0)


def elf(sections, bits=64, table_first=False, extended=False):
    """An ELF file of (name, bytes) sections, in which the first has the address 0x10000."""
    word, header_size, entry_size = ("Q", 64, 64) if bits == 64 else ("I", 52, 40)
    names = b"\0" + b"".join(name.encode() + b"\0" for name, _ in sections)
    count = len(sections) + 2
    start = header_size + (count * entry_size if table_first else 0)

    def row(name, kind, address, offset, size, link=0):
        layout = f"<II4{word}II2{word}"
        return struct.pack(layout, name, kind, 2, address, offset, size, link, 0, 8, 0)

    rows = [row(0, 0, 0, 0, count if extended else 0, count - 1 if extended else 0)]
    body, name_offset = bytearray(), 1
    for name, data in sections:
        rows.append(row(name_offset, 1, 0x10000 + len(body), start + len(body), len(data)))
        body += data
        name_offset += len(name) + 1
    rows.append(row(0, 3, 0, start + len(body), len(names)))
    body += names

    table = header_size if table_first else start + len(body)
    numbers = (0, 0xFFFF) if extended else (count, count - 1)
    header = b"\x7fELF" + bytes([bits // 32, 1, 1]) + bytes(9)
    header += struct.pack(f"<HHI3{word}I", 3, 62, 1, 0, 0, table, 0)
    header += struct.pack("<6H", header_size, 0, 0, entry_size, *numbers)
    return header + (b"".join(rows) + body if table_first else body + b"".join(rows))


def library(*containers):
    return elf([(".nv_fatbin", b"".join(containers))])


def modules(code, kind="library"):
    """A file whose modules are parted by "/", as in "s80 p80 / s90a"."""
    data = library(*map(container, code.split("/")))
    return data[:16] + b"\2" + data[17:] if kind == "program" else data


def rdc_program(linked, *relocatable, whole=()):
    """What nvcc links from -rdc objects, with other modules beside them if asked."""
    return elf(
        [
            (".nv_fatbin", b"".join(map(container, [linked, *whole]))),
            ("__nv_relfatbin", b"".join(map(container, relocatable))),
            (".nvFatBinSegment", link_wrapper(0x10000)),
        ]
    )


def ar(*members):
    """An archive of (name field, bytes) members."""
    return b"!<arch>\n" + b"".join(
        f"{name:<48}{len(data):<10}`\n".encode() + data + b"\n" * (len(data) % 2)
        for name, data in members
    )


def zipped(members, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def tar(members):
    """Each member is bytes, or the header of a link."""
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        for name, data in members.items():
            if isinstance(data, tarfile.TarInfo):
                archive.addfile(data)
                continue
            header = tarfile.TarInfo(name)
            header.size = len(data)
            archive.addfile(header, io.BytesIO(data))
    return buffer.getvalue()


def tarred(members):
    return gzip.compress(tar(members))


def zstd_frame(data):
    """A frame of one block that is stored as it is (RFC 8878), of up to 128 KiB."""
    return b"\x28\xb5\x2f\xfd\0\x38" + (len(data) << 3 | 1).to_bytes(3, "little") + data


def cpio(members):
    archive = b""
    for number, (name, data) in enumerate({**members, "TRAILER!!!": b""}.items()):
        fields = (number, 0o100644, 0, 0, 1, 0, len(data), 0, 0, 0, 0, len(name) + 1, 0)
        archive += b"070701" + b"%08x" * len(fields) % fields + name.encode() + b"\0"
        archive += bytes(-len(archive) % 4) + data + bytes(-len(data) % 4)
    return archive


def rpm(payload):
    """The lead, a signature and a header, each of one entry, and the payload."""
    header = b"\x8e\xad\xe8\1" + struct.pack(">4xII", 1, 8) + bytes(24)
    return b"\xed\xab\xee\xdb\3\0\0\0" + bytes(88) + header * 2 + payload
