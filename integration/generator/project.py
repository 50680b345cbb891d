"""Writes a plan out as sources and a Makefile. Its program prints OK only if every file's sum is right."""

from dataclasses import replace
from pathlib import Path

from features import KINDS, Site, Unit, X
from plan import ARCHITECTURES, Plan

HEADER = """#pragma once
#include <cstdio>
#include <cstdlib>
#define CHECK(call) \\
  if (cudaError_t e = (call)) std::printf("wrong: %s:%d: %s\\n", __FILE__, __LINE__, cudaGetErrorName(e)), std::exit(1)
#define UPLOAD(symbol, from) CHECK(cudaMemcpyToSymbol(symbol, from, sizeof(symbol)))
"""

RUNTIME = "-L$(CUDA_LIB) -lcudart_static -ldl -lrt -lpthread"
LINK_RECIPES = {
    "nvcc": ["$(NVCC) $^ -o $@"],
    "g++": [f"g++ $^ {RUNTIME} -o $@"],
    "g++-without-runtime": ["g++ $^ -o $@"],
    "archive": ["rm -f libunits.a", "ar rcs libunits.a $(OBJECTS)", "$(NVCC) main.o -L. -lunits -o $@"],
    "thin-archive": ["rm -f libunits.a", "ar rcsT libunits.a $(OBJECTS)", f"g++ main.o libunits.a {RUNTIME} -o $@"],
    "whole-archive": [
        "rm -f libunits.a",
        "ar rcs libunits.a $(OBJECTS)",
        f"g++ main.o -Wl,--whole-archive libunits.a -Wl,--no-whole-archive {RUNTIME} -o $@",
    ],
    "shared": [
        f"g++ -shared $(OBJECTS) {RUNTIME} -o libunits.so",
        "g++ main.o -L. -lunits '-Wl,-rpath,$$ORIGIN' -o $@",
    ],
}


def unit_source(index: int, unit: Unit) -> str:
    total = " + ".join(["0u", *(f"({term})" for term in unit.terms)])
    lines = [
        '#include "shared.cuh"',
        *unit.definitions,
        f"__global__ void sum_{index}(unsigned* out, unsigned x) {{",
        *unit.statements,
        f"atomicAdd(out, {total});",
        "}",
        f"unsigned run_{index}() {{",
        "unsigned *out, sum;",
        "CHECK(cudaMalloc(&out, sizeof sum)); CHECK(cudaMemset(out, 0, sizeof sum));",
        *unit.setup,
        "CHECK(cudaGetLastError());",
        f"sum_{index}<<<1, 1>>>(out, {X});",
        "CHECK(cudaGetLastError()); CHECK(cudaDeviceSynchronize());",
        "CHECK(cudaMemcpy(&sum, out, sizeof sum, cudaMemcpyDeviceToHost));",
        "return sum;",
        "}",
    ]
    return "\n".join(lines) + "\n"


def main_source(units: list[Unit]) -> str:
    lines = ["#include <cstdio>", *(f"unsigned run_{index}();" for index in range(len(units))), "int main() {"]
    for index, unit in enumerate(units):
        complaint = f'std::printf("wrong: file {index} gave %u, not {unit.expected}\\n", sum)'
        lines.append(f"if (unsigned sum = run_{index}(); sum != {unit.expected}u) return {complaint}, 1;")
    return "\n".join([*lines, 'std::puts("OK");', "}"]) + "\n"


def makefile(plan: Plan) -> str:
    position = "-Xcompiler -fPIC" if plan.link == "shared" else ""
    lines = [
        f"NVCC = nvcc -std=c++17 {plan.architecture} {plan.flags} {position}",
        "OBJECTS = " + " ".join(f"unit{index}.o" for index in range(plan.files)),
    ]
    if plan.link == "one-command":
        lines += ["app: main.cpp $(OBJECTS:.o=.cu)", "\t$(NVCC) $^ -o $@"]
    else:
        lines += ["app: main.o $(OBJECTS)", *(f"\t{step}" for step in LINK_RECIPES[plan.link])]
    lines += ["%.o: %.cu shared.cuh", "\t$(NVCC) -c $<", "main.o: main.cpp", "\tg++ -std=c++17 -c $<"]
    return "\n".join(lines) + "\n"


def write_project(plan: Plan, directory: Path) -> None:
    """Leaves alone the files that are already right, so that make rebuilds only what an edit touched."""
    units = [Unit() for _ in range(plan.files)]
    header = [HEADER]
    for number, feature in enumerate(plan.features):
        user, other = units[feature.user], units[feature.other]
        site = Site(f"f{number}", user, other, header, feature.a, feature.b, ARCHITECTURES[plan.architecture])
        KINDS[feature.kind].add(site)
    files = {f"unit{index}.cu": unit_source(index, unit) for index, unit in enumerate(units)}
    files |= {"shared.cuh": "\n".join(header) + "\n", "main.cpp": main_source(units), "Makefile": makefile(plan)}
    directory.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        path = directory / name
        if not path.exists() or path.read_text() != text:
            path.write_text(text)


def before_edit(plan: Plan) -> Plan:
    first, *rest = plan.features
    return replace(plan, features=(replace(first, a=first.a + 1), *rest))
