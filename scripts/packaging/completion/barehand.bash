# shellcheck shell=bash
# The command itself knows what may come next; see src/tools/cli/help/completion.h.

_barehand() {
    local answer index
    mapfile -t answer < <("${1/#\~/$HOME}" --complete "${COMP_WORDS[@]:1:COMP_CWORD-1}" "$2" 2>/dev/null)
    COMPREPLY=("${answer[@]:1}")
    if [[ ${answer[0]-} == command ]] && declare -F _command_offset >/dev/null; then
        for index in "${!COMP_WORDS[@]}"; do
            [[ ${COMP_WORDS[index]} != -- ]] || break
        done
        _command_offset $((index + 1))
    elif [[ ${answer[0]-} != words ]]; then
        compopt -o filenames -o default
        ((${#COMPREPLY[@]} == 0)) || mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$2")
    fi
}

complete -F _barehand barehand
