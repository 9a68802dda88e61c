"""Telling whoever ran some code which limit it met, and what to do about it."""

from dataclasses import replace

from dabhand.sandbox.jobs import Job, Outcome
from dabhand.sandbox.protocol import MB, Limits


def with_notice(outcome: Outcome, job: Job, limits: Limits) -> Outcome:
    if outcome.limit is None:
        return outcome
    notice = {
        "time": f"Stopped at the time limit of {job.seconds:g} s. "
        "Do less in one call, or set a longer timeout.",
        "memory": f"Stopped at the memory limit of {limits.memory_bytes // MB} MB. "
        "Work through the data in smaller pieces.",
        "disk": f"Stopped at the disk limit of {limits.disk_bytes // MB} MB and "
        f"{limits.files:,} files ({limits.scratch_bytes // MB} MB in /tmp). "
        "This call's changes to files were undone.",
        "processes": f"Stopped at the limit of {limits.processes} processes and threads.",
        "output": f"Cut at the output limit of {job.output_bytes // 10**6} MB. "
        "Write large results to a file.",
        "network": "Cut off at the network limit. Move less in one call, "
        "or have the operator raise DABHAND_SANDBOX_NETWORK_MB.",
    }[outcome.limit]
    # Code that went on regardless has still lost its files, or part of a download.
    exit_code = outcome.exit_code or int(outcome.limit in ("disk", "network"))
    return replace(outcome, exit_code=exit_code).noting([notice], job.output_bytes)
