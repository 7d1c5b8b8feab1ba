#pragma once

#include <algorithm>
#include <string_view>

namespace kiln::detail {

// `names` is the `renamed_from` of a field or a layout.
template <class Visit>
void each_former_name(std::string_view names, const Visit& visit) {
  for (std::size_t begin = 0, end = 0; begin < names.size(); begin = end + 1) {
    end = std::min(names.find(',', begin), names.size());
    visit(names.substr(begin, end - begin));
  }
}

}  // namespace kiln::detail
