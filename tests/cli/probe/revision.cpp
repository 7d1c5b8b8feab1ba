// Compiled several times over, to stand for a custom baker's code after an edit.
int probe_revision() {
  return PROBE_REVISION;
}
