"""A bar chart of configure times, as SVG."""

from collections.abc import Mapping
from html import escape


def bar_chart(seconds: Mapping[str, float]) -> str:
    scale = 400 / max(seconds.values())
    height = 28 * len(seconds) + 44
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="700" height="{height}"'
        ' font-family="sans-serif" font-size="14">',
        f'<rect width="700" height="{height}" fill="white"/>',
        '<text x="220" y="22" font-weight="bold">Configure in a fresh build tree</text>',
    ]
    for index, (name, value) in enumerate(sorted(seconds.items(), key=lambda item: item[1])):
        y, width = 36 + 28 * index, value * scale
        colour = "#2b7a3d" if name.startswith("CudaArchAuto") else "#9aa0a6"
        lines += [
            f'<text x="212" y="{y + 15}" text-anchor="end">{escape(name)}</text>',
            f'<rect x="220" y="{y}" width="{width:.0f}" height="20" fill="{colour}"/>',
            f'<text x="{width + 226:.0f}" y="{y + 15}">{value:.2f} s</text>',
        ]
    return "\n".join([*lines, "</svg>", ""])
