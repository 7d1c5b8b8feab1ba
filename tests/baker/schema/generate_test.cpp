#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <fstream>
#include <iterator>

#include "schema/generate_cpp.hpp"
#include "support/memory_inputs.hpp"

namespace kiln::baker {
namespace {

std::string file_text(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

TEST(GeneratedHeaders, BuiltInOnesAreUpToDate) {
  test::MemoryInputs inputs;
  Diagnostics diagnostics;
  const std::optional<Schemas> schemas = Schemas::read({}, inputs, diagnostics);
  ASSERT_TRUE(schemas) << to_text(diagnostics.all()[0]);

  const char* update = std::getenv("KILN_UPDATE_GENERATED");
  for (const GeneratedFile& file : generate_builtin_cpp(*schemas)) {
    const std::string path = KILN_SOURCE_DIR "/runtime/include/" + file.path;
    if (update != nullptr && std::string_view(update) == "1" && file_text(path) != file.text) {
      std::ofstream(path, std::ios::binary) << file.text;
    }
    EXPECT_TRUE(file_text(path) == file.text) << file.path << " is stale; run this test with KILN_UPDATE_GENERATED=1";
  }
}

}  // namespace
}  // namespace kiln::baker
