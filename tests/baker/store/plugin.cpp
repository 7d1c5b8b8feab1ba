// A shared library whose code differs from one build to the next.
extern "C" int plugin_version() {
  return KILN_PLUGIN_VERSION;
}
