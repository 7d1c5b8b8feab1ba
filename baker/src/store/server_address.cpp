#include "store/server_address.hpp"

#include <strings.h>

#include <algorithm>

namespace kiln::baker {
namespace {

// A secret that was read from a file often ends in a newline.
std::string_view without_outer_space(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(kSpace), text.size()));
  return text.substr(0, text.find_last_not_of(kSpace) + 1);
}

bool has_control_character(std::string_view text) {
  return std::ranges::any_of(text, [](unsigned char character) { return character < ' ' || character == 0x7f; });
}

bool is_host_and_port(std::string_view text) {
  const std::size_t colon = text.find(':', text.starts_with('[') ? text.find(']') : 0);
  return !text.empty() && colon != 0 &&
         (colon == std::string_view::npos || text.find_first_not_of("0123456789", colon + 1) == std::string_view::npos);
}

}  // namespace

Result<ServerAddress> parse_server_address(std::string_view url, std::string_view token) {
  url = without_outer_space(url);
  token = without_outer_space(token);
  if (has_control_character(token)) return Error{ErrorCode::Misuse, "its token holds a control character"};

  const auto has_scheme = [&](std::string_view scheme) {
    return url.size() >= scheme.size() && ::strncasecmp(url.data(), scheme.data(), scheme.size()) == 0;
  };
  if (!has_scheme("http://") && !has_scheme("https://")) {
    return Error{ErrorCode::Misuse, "its URL must start with http:// or https://"};
  }
  const std::size_t start = url.find('/') + 2;
  const std::string_view authority = url.substr(start, url.find_first_of("/?#", start) - start);
  const std::string_view host = authority.substr(authority.rfind('@') + 1);
  const std::string_view rest = url.substr(start + authority.size());
  // An '@' further on may end a password that has a slash in it.
  if (!is_host_and_port(host) || has_control_character(url) || url.find(' ') != std::string_view::npos ||
      rest.find_first_of("@#") != std::string_view::npos) {
    return Error{ErrorCode::Misuse, "its URL is malformed"};
  }

  const std::size_t query = std::min(rest.find('?'), rest.size());
  std::string_view path = rest.substr(0, query);
  while (path.ends_with('/')) path.remove_suffix(1);
  const std::string scheme(url.substr(0, start));
  return ServerAddress{.shown = scheme + std::string(host) + std::string(path),
                       .base = scheme + std::string(authority) + std::string(path),
                       .query = std::string(rest.substr(query)),
                       .token = std::string(token)};
}

}  // namespace kiln::baker
