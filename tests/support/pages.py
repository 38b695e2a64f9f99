"""The manual's own examples, so that the tests run what the reader copies."""

import re


def snippet(page, heading, language):
    """The first block of `language` under the second-level `heading` of a Markdown file."""
    section = page.read_text().split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return re.search(rf"^```{language}\n(.*?)^```", section, re.MULTILINE | re.DOTALL)[1]
