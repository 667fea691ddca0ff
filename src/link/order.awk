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

# The groups lie in this order, so that what each role runs is in one piece.
function group_of(name) {
  if ((name, "agent.out") in ran) return (name, "alone.out") in ran ? 2 : 1
  return (name, "alone.out") in ran ? 3 : (name, "registered.out") in ran ? 4 : 0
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
  for (each = low; each <= high; each++) placed[each]
  return substr(names[at], 1, cut < LEAST_LENGTH ? LEAST_LENGTH : cut + 1)
}

BEGIN { SPARE_FOR_EACH = 600; LEAST_LENGTH = 8 }

FILENAME ~ /out$/ {
  if (/^c?fn=.* /) ran[plain($2), FILENAME]
  next
}

$3 ~ /^[tT]$/ {
  own_name = plain($4)
  if (own_name != names[count]) {
    names[++count] = own_name
    shared[count] = shared_length(own_name, names[count - 1])
    groups[count] = group_of(own_name)
  }
  sizes[count] += $2
}

END {
  print "/* Written by trace. */\nSECTIONS { .text.hot : {"
  for (group = 1; group <= 4; group++) {
    # Functions that are marked cold, and assembly, have sections that no name tells.
    if (group == 3) print "*(.text.unlikely.* .text)"
    print "*("
    for (symbol = 1; symbol <= count; symbol++) if (groups[symbol] == group && !(symbol in placed)) print ".text." pattern(symbol) "*"
    print ")"
  }
  print "} } INSERT BEFORE .text;"
}
