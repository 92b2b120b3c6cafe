#compdef dxlift-runner
# Options come from dxlift-runner's --help, so they cannot go stale.

if [[ $PREFIX == -* ]]; then
    compadd -- $($words[1] --help 2>/dev/null | grep -oE -- '--[a-z][a-z0-9-]*')
else
    _files
fi
