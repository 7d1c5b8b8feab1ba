// A copy of a component's layout that owns all it points to, so that differences outlast catalogs and programs.
#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "kiln/layout.hpp"

namespace kiln::detail {

// A value that changes as one: a field that is no struct, or an element of an array. A plain component is one leaf.
struct Leaf {
  std::uint32_t offset = 0;
  std::uint32_t size = 0;
  FieldKind kind = FieldKind::Text;
  bool transient = false;
  bool lazy = false;
};

class KnownLayout {
 public:
  static std::string encode(const ComponentLayout& layout);

  // Null if the bytes are not those of a sound layout.
  static std::shared_ptr<const KnownLayout> decode(std::string_view bytes);

  const std::string& bytes() const { return bytes_; }
  const ComponentLayout& layout() const { return layout_; }
  const std::vector<Leaf>& leaves() const { return leaves_; }  // by offset

  // Such as "stats.speed". Leaves do not keep theirs: an array's would repeat it for each element.
  std::string name_of(const Leaf& leaf) const;

 private:
  void add_leaves(FieldRange fields, const Leaf& outer);

  std::string bytes_;
  ComponentLayout layout_;
  std::vector<Field> fields_;
  std::deque<std::vector<EnumValue>> enums_;
  std::vector<Leaf> leaves_;
};

// Whether `now` is the same component, perhaps under another name.
bool succeeds(const ComponentLayout& now, const ComponentLayout& then);

}  // namespace kiln::detail
