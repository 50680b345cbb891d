#compdef nvcc-shim
# Completion of nvcc-shim for zsh. The words come from its help, so they are never out of date.

if ((CURRENT == 2)); then
  local -a commands=(${(f)"$($words[1] help | sed -n 's/^  \([a-z]*\) .*   *\([a-z].*\)/\1:\2/p')"})
  _describe command commands || _files
  return
fi

case $words[2] in
  help) compadd policies ${(f)"$($words[1] help policies | sed -n 's/^## //p')"} ;;
  doctor) compadd -- --strict; _files ;;
  report) compadd -- --json ;;
  toolkit) _directories ;;
  run)
    if ((CURRENT == 3)); then
      compadd -- --
    else
      shift 3 words
      ((CURRENT -= 3))
      _normal
    fi
    ;;
  *) _files ;;
esac
