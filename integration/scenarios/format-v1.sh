# shellcheck shell=bash
# What users stored with the first release still opens. This script writes each thing as that release did, without the
# shim under test, so its formats must never be edited.
[[ -x ${STORE_V1:-} ]] || skip "STORE_V1 does not name the helper store-v1"
need cmake
take use.cu def.cu main.cpp
umask 077
store=$XDG_CACHE_HOME/nvcc-shim/v1
on_path=$(command -v nvcc)

hash_of() { printf %s "$1" | "$STORE_V1" hash; }
hash_of_list() { for item; do printf '%s:%s' "${#item}" "$item"; done | "$STORE_V1" hash; }
put() { mkdir -p "$(dirname "$store/$1")" && "$STORE_V1" entry >"$store/$1"; }
modified() { stat -L -c %.9Y "$1" | tr -d .; }

# A config file.
mkdir -p "$XDG_CONFIG_HOME/nvcc-shim"
printf '%s\n' 'max-size = 1G' 'target = portable' '[policies]' 'all = fix' 'machine64 = error' >"$XDG_CONFIG_HOME/nvcc-shim/config"
works shim config
says '^max-size = 1G ' '^target = portable ' '^warp-sync = fix ' '^machine64 = error '

# An object that was repaired, and one with a recipe.
nvcc -rdc=true -c use.cu
objcopy --add-section .nvcc_shim.relocated=/dev/null --set-section-flags .nvcc_shim.relocated=readonly,exclude use.o
started=$(date +%s%N)
nvcc -c def.cu main.cpp
fails shim use.o def.o main.o -o app
says 'no recipe'

files="\"$PWD/def.cu\": \"$("$STORE_V1" hash <def.cu)\""
for header in def.h scale.h; do files+=", \"$PWD/$header\": \"$("$STORE_V1" hash <"$header")\""; done
for header in $(nvcc -M def.cu | grep -o ' /[^ ]*'); do
  files+=", \"$header\": \"@$(stat -L -c %s "$header"),$(modified "$header")\""
done
put "recipes/$("$STORE_V1" hash <def.o)/$(hash_of any)" <<EOF
{"nvcc": "$on_path", "nvcc_identity": "$(hash_of_list "$(realpath "$on_path")" "$(stat -L -c %s "$on_path")" "$(modified "$on_path")")",
 "folder": "$PWD", "arguments": ["-c", "def.cu"], "environment": {"PATH": "$PATH"}, "source": "def.cu",
 "output": "$PWD/def.o", "started": $started, "written": $(modified def.o), "files": {$files},
 "reads_clock": false, "externs_made_static": [], "defect": ""}
EOF
# From another directory, so that the recipe's own counts.
mkdir elsewhere
(cd elsewhere && works shim ../use.o ../def.o ../main.o -o app)
says 'link def.cu compiled again'
runs_right elsewhere/app

# The journal.
mkdir project
put "journal/$(hash_of "$PWD/project/a.o")" <<EOF
{"folder": "$PWD/project", "output": "$PWD/project/a.o", "build": "1-2", "succeeded": true, "notes": [
  {"policy": "host-flags", "cause": "host-flag", "repaired": true, "file": "a.cu", "evidence": "nvcc does not take -fPIC",
   "repair": "use -Xcompiler -fPIC", "fix": "give nvcc those flags instead",
   "change": {"files": [], "add": ["-Xcompiler", "-fPIC"], "remove": ["-fPIC"]}}]}
EOF
cat >report.json <<'EOF'
{"repairs": [{"file": "a.cu", "output": "a.o", "policy": "host-flags", "cause": "host-flag",
  "evidence": "nvcc does not take -fPIC", "repair": "use -Xcompiler -fPIC",
  "fix": "replace -fPIC with -Xcompiler -fPIC where a.o is built",
  "change": {"files": [], "add": ["-Xcompiler", "-fPIC"], "remove": ["-fPIC"]}}]}
EOF
(cd project && works shim report --json)
check test "$(tr -d ' \n' <"$LOG")" = "$(tr -d ' \n' <report.json)"

# A mirror, which finds its own toolkit whatever is on PATH, and which `toolkit` may refresh.
mkdir -p mirror/bin
ln -s "$CUDA_HOME/include" "$CUDA_HOME/lib64" mirror/
ln -s "$SHIM" mirror/bin/nvcc
ln -s "$SHIM" mirror/bin/ptxas
printf '%s\n' "$NVCC" "$TOOLKIT" >mirror/.nvcc-shim-toolkit
mkdir decoy
printf '#!/bin/sh\nexit 9\n' >decoy/nvcc
chmod +x decoy/nvcc
works env PATH="$PWD/decoy:$PATH" mirror/bin/nvcc use.cu def.cu main.cpp -o from-mirror
runs_right from-mirror
works shim toolkit mirror

# A CMake build directory. While it is configured, a script in the shim's place answers CMake's probe as the first
# release did. Then the shim under test is installed over it.
mkdir -p installed/bin installed/lib/nvcc-shim/hooks
ln -s ../../../bin/nvcc-shim installed/lib/nvcc-shim/hooks/ld
hooks=-B$PWD/installed/lib/nvcc-shim/hooks/
cat >installed/bin/nvcc-shim <<EOF
#!/bin/bash
[[ \$0 != */ld ]] || exec "$(command -v ld)" "\$@"
[[ \$* == *CMakeCUDACompilerId.cu* ]] || exec "$NVCC" "\$@"
set -o pipefail
"$NVCC" "\$@" 2>&1 | sed 's| -Wl,--start-group | -l$hooks -l-Wl,-rpath-link,-l$hooks&|' >&2
EOF
chmod +x installed/bin/nvcc-shim
cat >CMakeLists.txt <<'EOF'
cmake_minimum_required(VERSION 3.18)
project(app LANGUAGES CXX CUDA)
add_executable(app main.cpp use.cu def.cu)
EOF
works env CUDACXX="$PWD/installed/bin/nvcc-shim" cmake -S . -B configured
cp "$SHIM" installed/bin/nvcc-shim
works cmake --build configured
says 'repair: device-link .*use.cu.o and .*def.cu.o'
never_says 'may not get to see'
runs_right configured/app
