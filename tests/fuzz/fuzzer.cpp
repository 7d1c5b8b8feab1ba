// kiln-fuzz --target=NAME [--seeds=FOLDER] LIBFUZZER_ARGUMENT...: first writes the target's seeds into that folder.
#include <cstdio>
#include <cstdlib>

#include "fuzz/file_map.hpp"
#include "fuzz/targets.hpp"

namespace {

const kiln::fuzz::Target* chosen = nullptr;

std::string_view option(std::span<char*> arguments, std::string_view prefix) {
  for (const std::string_view argument : arguments) {
    if (argument.starts_with(prefix)) return argument.substr(prefix.size());
  }
  return {};
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer calls these.
extern "C" int LLVMFuzzerInitialize(int* count, char*** words) {
  const std::span<char*> arguments(*words, *count);
  for (const kiln::fuzz::Target* target : kiln::fuzz::all_targets()) {
    if (target->name == option(arguments, "--target=")) chosen = target;
  }
  if (chosen == nullptr) {
    for (const kiln::fuzz::Target* target : kiln::fuzz::all_targets()) std::puts(std::string(target->name).c_str());
    std::exit(2);
  }
  // Also bakes the sample, which should count for no input.
  kiln::fuzz::FileMap seeds;
  for (const std::string& seed : chosen->seeds()) seeds[std::to_string(seeds.size())] = seed;
  if (const std::string_view folder = option(arguments, "--seeds="); !folder.empty())
    kiln::fuzz::write_folder(folder, seeds);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  chosen->run({data, size});
  return 0;
}
// NOLINTEND(readability-identifier-naming)
