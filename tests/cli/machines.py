"""Machines for the command to look at."""

import json


def machine_file(path, driver, *devices):
    """Each device is a name and a capability."""
    listed = [{"name": name, "compute_capability": capability} for name, capability in devices]
    path.write_text(json.dumps({"format": 1, "driver_cuda": driver, "devices": listed}))
    return path
