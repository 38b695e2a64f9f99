"""Has gersemi keep a signature on one line. By default it breaks any with over four parameters."""

command_definitions = {
    name: {"front_positional_arguments": ["<name>"] * 9, "block_end": f"end{name}"}
    for name in ("function", "macro")
}
