# shellcheck shell=bash
# Completion of nvcc-shim for bash. The words come from its help, so they are never out of date.

_nvcc_shim() {
  local word=${COMP_WORDS[COMP_CWORD]} choices=
  if ((COMP_CWORD == 1)); then
    choices=$("$1" help | sed -n 's/^  \([a-z]*\) .*   *[a-z].*/\1/p')
  elif ((COMP_CWORD == 2)); then
    case ${COMP_WORDS[1]} in
      help) choices="policies $("$1" help policies | sed -n 's/^## //p')" ;;
      doctor) [[ $word == -* ]] && choices=--strict ;;
      report) choices=--json ;;
      run) choices=-- ;;
    esac
  elif ((COMP_CWORD == 3)) && [[ ${COMP_WORDS[1]} == run ]]; then
    choices=$(compgen -c -- "$word")
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _nvcc_shim nvcc-shim
