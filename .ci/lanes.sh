# Runs make targets side by side. A target's output is printed whole when it ends, and all the times at the very end.

logs=$(mktemp -d)
touch "$logs/times"

# Each argument is a lane: targets that run one after another, at low priority if the first word is "nice".
side_by_side() {
  local lanes=() failed=0 each
  for each in "$@"; do
    lane $each &
    lanes+=($!)
  done
  for each in "${lanes[@]}"; do
    wait "$each" || failed=1
  done
  return $failed
}

lane() {
  local niceness=0 target began verdict
  trap 'stop_jobs; exit 1' INT TERM
  [ "$1" != nice ] || { niceness=19; shift; }
  for target in "$@"; do
    began=$SECONDS verdict=ok
    flock "$logs/times" echo "... make $target"
    echo "--- make $target" >"$logs/$target"
    # Bash would have a job ignore SIGINT, and with it every server that a test interrupts.
    (trap - INT QUIT; exec nice -n $niceness make "$target") >>"$logs/$target" 2>&1 &
    wait $! || verdict=FAILED
    printf '=== make %-16s %4d s  %s\n' "$target" $((SECONDS - began)) $verdict | tee -a "$logs/times" >>"$logs/$target"
    flock "$logs/times" cat "$logs/$target"
    rm "$logs/$target"
    [ $verdict = ok ] || return 1
  done
}

stop_jobs() {
  trap '' INT TERM
  kill $(jobs -p) 2>/dev/null || true
  wait
}

finish() {
  stop_jobs
  # A log that is left belongs to a target that was cut short.
  find "$logs" -type f ! -name times -exec cat {} +
  echo
  cat "$logs/times"
  echo "=== $SECONDS s in all"
  rm -r "$logs"
}

trap finish EXIT
trap 'exit 1' INT TERM
