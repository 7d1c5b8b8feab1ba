// A number of bytes, as people type it.
#pragma once

#include <cstdint>
#include <string_view>

namespace kiln::cli {

// "4096", "500M", "10 GB", "1.5GiB". k, M, G and T are powers of 1,000, as size_text() prints them; with an i, of
// 1,024. Throws Failure for anything else, and names `source` as the option or variable at fault.
std::uint64_t parse_size(std::string_view text, std::string_view source);

}  // namespace kiln::cli
