"""Generates CUDA programs from seeds, builds each through the shim, and compares its result with the right one."""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from judge import Judge, Verdict
from plan import plan_for


def seed_range(text: str) -> range:
    first, _, last = text.partition("-")
    return range(int(first), int(last or first) + 1)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="generator", description=__doc__)
    parser.add_argument("seeds", type=seed_range, nargs="+", help="such as 7 or 1-500")
    parser.add_argument("--shim", type=Path, required=True, help="the nvcc-shim to try")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="programs at a time")
    parser.add_argument("--build-only", action="store_true", help="run nothing, for a machine without a GPU")
    parser.add_argument("--shrink", action="store_true", help="reduce each fault to its simplest program")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep each project in DIR/SEED, with its log")
    return parser.parse_args()


def find_cuda_lib() -> Path:
    dry_run = subprocess.run(["nvcc", "--dryrun", "probe.o"], capture_output=True, text=True, check=True).stderr
    directories = (Path(name) for name in re.findall(r'-L"?([^"\s]+)', dry_run))
    return next(directory for directory in directories if (directory / "libcudart_static.a").exists())


def main() -> int:
    arguments = parse_arguments()
    judge = Judge(arguments.shim.absolute(), find_cuda_lib(), runs_programs=not arguments.build_only)

    def try_seed(seed: int, directory: Path) -> Verdict:
        shutil.rmtree(directory, ignore_errors=True)
        plan = plan_for(seed, has_gpu=judge.runs_programs)
        verdict, reason = judge.judge(plan, directory)
        if verdict.is_fault and arguments.shrink:
            shutil.rmtree(directory)
            plan = judge.shrink(plan, verdict, directory)
            reason = judge.judge(plan, directory)[1]
        if verdict.is_fault or verdict == Verdict.REFUSED:
            print(f"{seed}: {verdict.value}: {reason}" + (f"\n  {plan}" if verdict.is_fault else ""), flush=True)
        if not arguments.keep:
            shutil.rmtree(directory)
        return verdict

    seeds = [seed for span in arguments.seeds for seed in span]
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(arguments.jobs) as pool:
        root = (arguments.keep or Path(scratch)).absolute()
        counts = Counter(pool.map(try_seed, seeds, [root / str(seed) for seed in seeds]))
    totals = ", ".join(f"{counts[verdict]} {verdict.value.lower()}" for verdict in Verdict)
    print(f"{len(seeds)} programs, {'run' if judge.runs_programs else 'built and not run'}: {totals}")
    return 1 if any(verdict.is_fault for verdict in counts) else 0


if __name__ == "__main__":
    sys.exit(main())
