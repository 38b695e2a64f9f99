"""A real Slurm on the loopback interface, whose nodes have stand-in GPUs.

It runs as root and checks no credentials, so it is for machines that have no other users.
"""

import contextlib
import os
import shlex
import socket
import subprocess
import time

from provision import Unavailable, system
from support.project import bare_environment, run

CONFIGURATION = """ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort={port}
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
AuthType=auth/none
CredType=cred/none
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
SchedulerParameters=sched_interval=1,sched_min_interval=0
ReturnToService=2
GresTypes=gpu
StateSaveLocation={directory}/state
SlurmdSpoolDir={directory}/%n
SlurmctldPidFile={directory}/controller.pid
SlurmdPidFile={directory}/%n.pid
TaskProlog={directory}/prolog
PartitionName=all Nodes=ALL Default=YES
"""


def free_ports(count):
    with contextlib.ExitStack() as stack:
        sockets = [
            stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)
        ]
        return [each.getsockname()[1] for each in sockets]


class Slurm:
    """`nodes` maps a name to its GPU type, its number of GPUs and its driver's environment.

    Each node is also in a partition of its own name.
    """

    def __init__(self, directory, nodes):
        if os.geteuid() != 0:
            raise Unavailable("Slurm's daemons need root")
        system.install("slurmctld", "slurmd", "slurm-client")
        self.directory, self.nodes = directory, nodes
        self.env = {"SLURM_CONF": str(directory / "slurm.conf")}
        self.daemons = []

        port, *ports = free_ports(1 + len(nodes))
        configuration = CONFIGURATION.format(port=port, directory=directory)
        gres, prolog = "", "#!/bin/sh\n"
        for (name, (kind, count, variables)), port in zip(nodes.items(), ports, strict=True):
            configuration += (
                f"NodeName={name} NodeHostname=localhost NodeAddr=127.0.0.1 Port={port} CPUs=8 "
                f"Gres=gpu:{f'{kind}:' if kind else ''}{count}\nPartitionName={name} Nodes={name}\n"
            )
            for number in range(count):
                (directory / f"{name}-gpu{number}").symlink_to(os.devnull)
                device = f"File={directory}/{name}-gpu{number}"
                gres += f"NodeName={name} Name=gpu {f'Type={kind}' if kind else ''} {device}\n"
            for variable, value in variables.items():
                export = shlex.quote(f"export {variable}={value}")
                prolog += f'[ "$SLURMD_NODENAME" != {name} ] || echo {export}\n'
        (directory / "slurm.conf").write_text(configuration)
        (directory / "gres.conf").write_text(gres)
        (directory / "prolog").write_text(prolog)
        (directory / "prolog").chmod(0o755)

    def __enter__(self):
        try:
            self.start("/usr/sbin/slurmctld", "-D")
            for name in self.nodes:
                self.start("/usr/sbin/slurmd", "-D", "-N", name)
            self.wait_for(["idle"], "sinfo", "--noheader", "--format=%t")
        except BaseException:
            self.stop()
            raise
        return self

    def __exit__(self, *exception):
        try:
            self.run("scancel", "--user=root")
            self.wait_for([], "squeue", "--noheader")
        finally:
            self.stop()

    def start(self, *command):
        with open(self.directory / "log", "a") as log:
            self.daemons.append(subprocess.Popen(command, env=self.env, stdout=log, stderr=log))

    def stop(self):
        for daemon in self.daemons:
            daemon.kill()
            daemon.wait()

    def run(self, *command, succeeds=True):
        environment = {**bare_environment(self.directory), **self.env}
        return run(*command, env=environment, succeeds=succeeds, cwd=self.directory).output

    def wait_for(self, words, *command):
        """Waits until the command prints `words`."""
        deadline = time.monotonic() + 180
        while (output := self.run(*command, succeeds=None)).split() != words:
            assert time.monotonic() < deadline, output + (self.directory / "log").read_text()
            time.sleep(0.5)
