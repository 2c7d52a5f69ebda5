"""Bytes to text."""

import io

from classroom.files import limits

# In order of preference. Given a free choice, the library reads Muñoz as Muńoz.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def read_text(data: bytes) -> str:
    """The file's text, with no byte-order mark and with every line ending as a line feed."""
    from charset_normalizer import from_bytes  # 2 MB, which a lesson has no need of

    limits.check_size(data)
    limits.check_not_binary(data)
    # A class's names in five scripts look like noise to the library, so its scores are not used.
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=100, preemptive_behaviour=False)
    reading = min(readings, key=lambda match: match.encoding == "cp1252", default=None)
    if reading is None or "\0" in str(reading):
        raise limits.UnreadableFile(
            "The file is cut off, or is not text in a known encoding (UTF-8, UTF-16 or Windows-1252). "
            "Save it again as “CSV UTF-8”."
        )
    text = io.StringIO(str(reading), newline=None).read()
    if not text.strip():
        raise limits.empty_file()
    if text.count("\n") > limits.MAX_LINES:
        raise limits.too_many_rows(limits.MAX_LINES)
    return text
