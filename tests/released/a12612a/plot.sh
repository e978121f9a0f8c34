#!/usr/bin/env bash
# plot.sh COMMAND...: runs that command, which is scripts/plot or its code, with each flag.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/check.sh"

"$@" --help
"$@" -h
"$@" "$here/stored/results.csv" --output long
ls long/*-speed.svg long/*-ratios.svg
"$@" "$here/stored/results.csv" "$here/stored/results.csv" -o short
ls short/*-speed.svg short/*-ratios.svg
