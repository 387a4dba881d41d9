#!/bin/sh
# Exit with one line on standard error unless the interpreter in $1 and Node.js are recent enough.
python=$1
python_version=$(cat .python-version)
node_version=$(sed -n 's/.*"node": ">=\([0-9]*\)".*/\1/p' package.json)

require_version() {
  name=$1 minimum=$2 command=$3
  found=$("$command" --version 2>/dev/null | grep -Eo '[0-9]+(\.[0-9]+)+' | head -n 1)
  oldest=$(printf '%s\n%s\n' "$minimum" "${found:-0}" | sort -t. -k1,1n -k2,2n | head -n 1)
  [ "$oldest" = "$minimum" ] && return
  echo "Fitline needs $name $minimum or later, but $command is ${found:-not installed}." >&2
  exit 1
}

require_version Python "$python_version" "$python"
require_version Node.js "$node_version" node
