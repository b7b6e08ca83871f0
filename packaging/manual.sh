#!/bin/sh
# usage: manual.sh CGRADE
# Prints the man page: cgrade.1.in, with each command's --help in place of the line @COMMANDS@.
set -eu
cgrade=$1
template="$(dirname "$0")/cgrade.1.in"

# Help has a usage line, prose, and then "Flags:" and "Examples:" with indented lines.
help_as_roff() {
    # shellcheck disable=SC2016 # the backquotes are the help's
    sed -e 's/\\/\\e/g; s/-/\\-/g; s/~/\\(ti/g' -e "s/'/\\\\(aq/g" -e 's/`\([^`]*\)`/\\fB\1\\fR/g' |
        awk '
        sub(/^Usage: /, "") { print ".SS \"" $0 "\""; next }
        /^Flags:$/ { part = "flags"; next }
        /^Examples:$/ { part = "examples"; print ".PP\nExamples:\n.RS\n.EX"; next }
        /^$/ { gap = prose; next }
        part == "examples" { print "\\&" substr($0, 3); next }
        part == "flags" && match($0, /^  \\-[^ ]+( [A-Z][^a-z ]* )?/) {
            flag = $1
            help = substr($0, RLENGTH + 1)
            value = RLENGTH > length(flag) + 2 ? " \\fI" $2 "\\fR" : ""
            sub(/^ +/, "", help)
            print ".TP\n\\fB" flag "\\fR" value "\n\\&" help
            next
        }
        { print (gap ? ".PP\n" : "") "\\&" $0; prose = 1; gap = 0 }
        END { print ".EE\n.RE" }'
}

version=$("$cgrade" --version)
overview=$("$cgrade" --help)
sed -e "s/@VERSION@/$version/" -e '/^@COMMANDS@$/,$d' "$template"
for name in $(printf '%s\n' "$overview" | awk '/^  [a-z]/ { print $1 }'); do
    help=$("$cgrade" help "$name")
    printf '%s\n' "$help" | help_as_roff
done
sed '1,/^@COMMANDS@$/d' "$template"
