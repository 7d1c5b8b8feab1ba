// A GLB in the making: glTF's top-level arrays, each as JSON text, and one buffer.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>

#include "kiln/result.hpp"

namespace kiln::cli {

class GlbFile {
 public:
  // Data is for what is neither vertices nor indices: keys, inverse bind matrices, the parts of a sparse accessor.
  enum class ViewUse { Image, Data, Vertices = 34962, Indices = 34963 };

  // Each of these gives the index of what it added. The names of arrays and extensions must outlive the file.
  std::uint32_t add(std::string_view array, std::string_view json);
  std::uint32_t add_once(std::string_view array, const std::string& json);
  std::uint32_t add_view(std::span<const std::uint8_t> bytes, ViewUse use, std::uint32_t stride = 0);

  void use_extension(std::string_view name) { used_.insert(name); }
  void require_extension(std::string_view name);
  // Sets a member of the root's "extensions", which counts as a use.
  void set_root_extension(std::string_view name, std::string json);

  // Fails past the format's limit of 4 GiB.
  Result<std::string> finish() const;

 private:
  struct Array {
    std::string elements;
    std::uint32_t count = 0;
    std::unordered_map<std::string, std::uint32_t> added_once;
  };

  std::string json() const;

  std::map<std::string_view, Array> arrays_;
  std::set<std::string_view> used_;
  std::set<std::string_view> required_;
  std::map<std::string_view, std::string> root_extensions_;
  std::string buffer_;
};

}  // namespace kiln::cli
