# Turns callgrind's records of the roles, and the program's symbols in order of name, into a linker script.

# Without what link-time optimisation appends, which changes with every edit.
function plain(name) {
  sub(/'.*/, "", name)
  sub(/(\.llvm)?\.[0-9]+$/, "", name)
  return name
}

function shared_length(one, other,    n) {
  while (n < length(one) && substr(one, n + 1, 1) == substr(other, n + 1, 1)) n++
  return n + 0
}

# Identical functions are merged, and the section that is left may have any of their names. So addresses count.
function is_run_by(role, at,    addresses, copy) {
  for (copy = split(places[at], addresses); copy; copy--) if ((addresses[copy], role ".out") in ran_at) return 1
  return 0
}

# The groups lie in this order, so that what each role runs is in one piece. A freshly written file is mapped in
# pieces of up to 2 MiB, so each further edge would cost a megabyte.
function group_of(at) {
  if (is_run_by("alone", at)) return is_run_by("agent", at) ? 2 : 1
  if (is_run_by("agent", at)) return is_run_by("registered", at) ? 3 : 4
  return is_run_by("registered", at) ? 5 : 0
}

# The shortest start of a name that takes in little besides. A short one outlasts a change of the name's hash.
function pattern(at,    low, high, from, to, cut, spare, wanted, each) {
  low = high = at
  wanted = 1
  for (;;) {
    cut = shared[low] > shared[high + 1] ? shared[low] : shared[high + 1]
    if (cut < LEAST_LENGTH) break
    for (from = low; shared[from] >= cut; from--) continue
    for (to = high; shared[to + 1] >= cut; to++) continue
    for (each = from; each <= to; each++) {
      if ((each >= low && each <= high) || each in placed) continue
      if (groups[each] == groups[at]) wanted++
      else spare += sizes[each]
    }
    if (spare > SPARE_FOR_EACH * wanted) break
    low = from
    high = to
  }
  for (each = low; each <= high; each++) placed[each] = 1
  return substr(names[at], 1, cut < LEAST_LENGTH ? LEAST_LENGTH : cut + 1)
}

BEGIN { SPARE_FOR_EACH = 400; LEAST_LENGTH = 8 }

FILENAME ~ /out$/ {
  files[FILENAME] = 1
  if (/^c?fn=.* /) ran[plain($2), FILENAME] = 1
  next
}

$3 ~ /^[tT]$/ {
  own_name = plain($4)
  if (own_name != names[count]) {
    names[++count] = own_name
    shared[count] = shared_length(own_name, names[count - 1])
  }
  for (file in files) if ((own_name, file) in ran) ran_at[$1, file] = 1
  places[count] = places[count] " " $1
  sizes[count] += $2
}

END {
  for (symbol = 1; symbol <= count; symbol++) groups[symbol] = group_of(symbol)
  print "/* Written by trace. */\nSECTIONS { .text.hot : {"
  for (group = 1; group <= 5; group++) {
    # Assembly, and functions that are marked cold or for the start, have sections that no name tells.
    if (group == 2) print "*(EXCLUDE_FILE(*avx512*) .text) *(.text.unlikely.* .text.startup* .text.exit*)"
    print "*("
    for (symbol = 1; symbol <= count; symbol++) if (groups[symbol] == group && !(symbol in placed)) print ".text." pattern(symbol) "*"
    print ")"
  }
  print "} } INSERT BEFORE .text;"
}
