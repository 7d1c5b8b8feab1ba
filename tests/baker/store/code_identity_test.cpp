#include "store/code_identity.hpp"

#include <dlfcn.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <set>
#include <string>

#include "store/curl_library.hpp"
#include "support/temporary_folder.hpp"

namespace kiln::baker {
namespace {

std::filesystem::path plugin_path(int version) {
  return std::filesystem::read_symlink("/proc/self/exe")
      .replace_filename("kiln-plugin-" + std::to_string(version) + ".so");
}

ContentHash identity_with(const std::filesystem::path& library) {
  void* handle = ::dlopen(library.c_str(), RTLD_NOW);
  EXPECT_NE(handle, nullptr) << library;
  const ContentHash identity = program_identity();
  if (handle != nullptr) ::dlclose(handle);
  return identity;
}

TEST(CodeIdentity, TellsLibrariesApartByTheirCodeAndNotByTheirPath) {
  const TemporaryFolder folder;
  std::set<ContentHash> identities = {kiln_identity(), program_identity()};
  for (int version = 1; version <= 4; ++version) {
    std::filesystem::remove(folder / "bakers.so");
    std::filesystem::copy_file(plugin_path(version), folder / "bakers.so");

    EXPECT_EQ(identity_with(folder / "bakers.so"), identity_with(plugin_path(version)));
    identities.insert(identity_with(folder / "bakers.so"));
  }
  EXPECT_EQ(identities.size(), 6U);
}

TEST(CodeIdentity, IsTheSameWithASharedCache) {
  const ContentHash before = program_identity();
  ASSERT_NE(load_curl(), nullptr);

  EXPECT_EQ(program_identity(), before);
  EXPECT_NE(identity_with(plugin_path(1)), before);
}

}  // namespace
}  // namespace kiln::baker
