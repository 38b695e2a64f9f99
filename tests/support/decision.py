"""Decisions made by `cmake -P`, which take a tenth of the time of a configure."""

import json

from .project import MODULES

SCRIPT = """cmake_minimum_required(VERSION 3.20)
include("{modules}/CudaArchAuto/Use.cmake")
_cuda_arch_auto_use(gather/settings/Settings resolve/Refusal resolve/Report resolve/Resolve)
{before}
_cuda_arch_auto_settings(settings)
{needs}
_cuda_arch_auto_resolve(decision settings)
_cuda_arch_auto_report(report decision)
file(WRITE report.json "${{report}}")
set(answer "")
{after}
file(WRITE answer.txt "${{answer}}")
"""


def decide(project, *options, env=None, needs=None, before="", after="", **variables):
    """The report for the inputs, which are as for Project.configure.

    needs    fields of the settings, such as {"needs.standard": 20}
    before   CMake code that runs ahead of the decision
    after    CMake code that may set `answer`, which is added to the report
    """
    fields = "\n".join(
        f'set(settings.{field} "{value}")\nlist(APPEND settings.fields {field})'
        for field, value in (needs or {}).items()
    )
    text = SCRIPT.format(modules=MODULES, before=before, needs=fields, after=after)
    script = project.write("decide.cmake", text)
    definitions = [word for word in project.command(**variables) if str(word).startswith("-D")]
    result = project.run(project.cmake, *definitions, *options, "-P", script, env=env)
    report = json.loads((project.source / "report.json").read_text())
    return report | {"answer": (project.source / "answer.txt").read_text(), "log": result.output}
