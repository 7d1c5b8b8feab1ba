// Copies what a "from" brings into a table, with its ids and references below those of the instance.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "kiln/function_ref.hpp"
#include "resolve/resolved.hpp"
#include "resolve/vocabulary.hpp"

namespace kiln::baker {

// The id of the root of a prefab that is baked as a scene, and what a prefab calls its own root.
inline constexpr std::string_view kRootId = ".";

class Instancer {
 public:
  // Has the last word on each entity before it is added. Gets its row in what is brought.
  using Edit = FunctionRef<void(std::uint32_t, EntityDraft&, Placing&)>;

  Instancer(const Vocabulary& vocabulary, Resolved& into) : vocabulary_(vocabulary), into_(into) {}

  // Leaves out the rows in `removed`, with their descendants. Returns where each row went, or kNone, until the next
  // call.
  std::span<const std::uint32_t> add(std::string_view instance, const Resolved& brought,
                                     std::span<const std::uint32_t> removed, Edit edit);

 private:
  // Where the files and models of what is brought are in `into_`.
  struct Adopted {
    std::vector<std::uint32_t> files;
    std::uint32_t first_model = 0;
  };

  const Adopted& adopt(const Resolved& brought);
  void number_rows(const Resolved& brought, std::span<const std::uint32_t> removed);
  void relocate_references(std::string_view instance, const Resolved& brought, std::span<const std::uint32_t> files);
  const std::string& below(std::string_view instance, std::string_view id);

  const Vocabulary& vocabulary_;
  Resolved& into_;
  std::unordered_map<const Resolved*, Adopted> adopted_;
  std::vector<std::uint32_t> rows_;
  EntityDraft draft_;
  std::string id_;
};

}  // namespace kiln::baker
