// Numbers and names as a worksheet puts them to people, whatever the locale.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace kiln::detail {

// "1,024"
std::string grouped_digits(std::uint64_t number);

// "1 frame", "1,024 entities"
std::string counted(std::uint64_t count, std::string_view one, std::string_view many);

// "1,024", "2.5", "<0.1". Without frames, the total itself.
std::string per_frame(std::uint64_t total, std::uint64_t frames);

// The name itself, or a JSON string if it could be taken for markup or would break a line.
std::string legible(std::string_view name);

// With a backslash before all that Markdown would act on inside a line.
std::string as_markdown(std::string_view text);

}  // namespace kiln::detail
