// Writes the headers for a folder of schemas, so that the tests can compile them: generate-fixtures FROM TO.
#include <filesystem>
#include <fstream>
#include <iostream>
#include <iterator>

#include "schema/generate_cpp.hpp"
#include "support/memory_inputs.hpp"

namespace fs = std::filesystem;

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  kiln::test::MemoryInputs inputs;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(argv[1])) {
    if (!entry.is_regular_file()) continue;
    std::ifstream file(entry.path(), std::ios::binary);
    inputs.write(entry.path().lexically_relative(argv[1]).generic_string(), {std::istreambuf_iterator<char>(file), {}});
  }
  kiln::baker::Diagnostics diagnostics;
  const std::string paths[] = {"every_field.fbs"};
  const auto schemas = kiln::baker::Schemas::read(paths, inputs, diagnostics);
  for (const kiln::baker::Diagnostic& diagnostic : diagnostics.all()) std::cerr << to_text(diagnostic);
  if (!schemas) return 1;
  for (const kiln::baker::GeneratedFile& file : generate_cpp(*schemas)) {
    const fs::path path = fs::path(argv[2]) / file.path;
    fs::create_directories(path.parent_path());
    std::ofstream(path, std::ios::binary) << file.text;
  }
  return 0;
}
