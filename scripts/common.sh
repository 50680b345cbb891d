# shellcheck shell=bash
# shellcheck disable=SC2034 # the variables are for the scripts that source this
# What the scripts share: installing what is missing, and building.
set -euo pipefail

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
BUILD=$ROOT/build
JOBS=$(nproc)

BUILD_PACKAGES=(binutils ccache cmake g++ make ninja-build libboost-dev libboost-filesystem-dev libboost-program-options-dev
  libboost-test-dev libelf-dev libfmt-dev liblz4-dev libxxhash-dev libzstd-dev nlohmann-json3-dev)

# A second build of the same sources, in any directory, then costs next to nothing.
export CCACHE_DIR=$BUILD/ccache CCACHE_BASEDIR=$ROOT CCACHE_NOHASHDIR=1

die() {
  echo "${0##*/}: $*" >&2
  exit 1
}

install_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "Without apt, install the equivalents of these yourself: $*" >&2
    return
  fi
  local missing=() as_root=()
  for package; do
    [[ $(dpkg-query -W -f '${Status}' "$package" 2>/dev/null) == 'install ok installed' ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  if ((EUID != 0)); then
    command -v sudo >/dev/null || die "packages are missing. As root, run: apt-get install ${missing[*]}"
    as_root=(sudo)
  fi
  echo "Installing ${missing[*]}"
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

conda_program() { command -v micromamba || command -v mamba || command -v conda; }

# conda_prefix NAME PACKAGE... prints the directory that holds those packages from conda-forge.
conda_prefix() {
  local prefix=$BUILD/conda/$1
  if [[ ! -e $prefix/.complete ]]; then
    echo "Installing ${*:2} from conda-forge" >&2
    rm -rf "$prefix"
    "$(conda_program)" create -y -q -p "$prefix" --override-channels -c conda-forge "${@:2}" >&2 ||
      die "could not install ${*:2}"
    touch "$prefix/.complete"
  fi
  echo "$prefix"
}

# conda_toolkit VERSION, where 13 means the newest 13.x.
conda_toolkit() { conda_prefix "cuda-$1" "cuda-nvcc=$1" "cuda-version=$1" cuda-cudart-dev cuda-cudart-static; }

ensure_nvcc() {
  local dir
  for dir in "${CUDA_HOME:-}" "${CUDA_PATH:-}" /usr/local/cuda; do
    command -v nvcc >/dev/null || [[ ! -x $dir/bin/nvcc ]] || PATH=$PATH:$dir/bin
  done
  ! command -v nvcc >/dev/null || return 0
  conda_program >/dev/null ||
    die "found no nvcc. Install NVIDIA's CUDA toolkit and put its bin directory on PATH, or install micromamba or conda and run this again to get a toolkit from conda-forge."
  dir=$(conda_toolkit 13)
  echo "Using conda-forge's toolkit. To use it outside this script: export NVCC_SHIM_NVCC=$dir/bin/nvcc"
  PATH=$PATH:$dir/bin
}

# configure DIR CMAKE_OPTION...
configure() {
  local launcher=()
  ! command -v ccache >/dev/null || launcher=(-DCMAKE_CXX_COMPILER_LAUNCHER=ccache)
  cmake -S "$ROOT" -B "$1" -G Ninja --log-level=WARNING "${launcher[@]}" "${@:2}"
}
