# Sourced by the scripts that report how long their commands take.

# timed COMMAND...: prints the command, runs it, and prints its time. Returns its status.
timed() {
  # The decimal separator depends on the locale.
  local start=${EPOCHREALTIME//[!0-9]/} status=0
  printf '\n$ %s\n' "$*"
  "$@" || status=$?
  local milliseconds=$(((${EPOCHREALTIME//[!0-9]/} - start) / 1000))
  if ((status == 0)); then
    printf '(%d.%03d s)\n' $((milliseconds / 1000)) $((milliseconds % 1000))
  else
    printf '(failed with status %d after %d s: %s)\n' "$status" $((milliseconds / 1000)) "$*"
  fi
  return "$status"
}
