# shellcheck shell=bash
# Flags and formats come from --help, so they match the program.
_sugi() {
  local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} help=("$1" --help) choices=''
  [[ ${COMP_WORDS[1]} == includes && $COMP_CWORD -gt 1 ]] && help=("$1" includes --help)
  if [[ $word == -T* || $previous == -T ]]; then
    choices=$("$1" --help | sed -n '/^Formats:/,$p' | sed 's/^Formats://')
    [[ $previous == -T ]] || choices=${choices// / -T}
  elif [[ $word == -* ]]; then
    choices=$("${help[@]}" | grep -oE -- ' (--[a-z-]+|-[A-Za-z])' | sort -u)
  elif [[ $COMP_CWORD == 1 && $word == inc* ]] && ! compgen -G "$word*" >/dev/null; then
    choices=includes
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _sugi sugi
