// Where the shared cache is and how to be let in, apart from what a message may show of that.
#pragma once

#include <string>
#include <string_view>

#include "kiln/result.hpp"

namespace kiln::baker {

struct ServerAddress {
  std::string shown;  // without user, password or query
  std::string base;   // without the query or a last slash
  std::string query;  // with its '?'
  std::string token;

  std::string url_of(std::string_view path) const { return base + '/' + std::string(path) + query; }
};

// An error quotes neither: there is no telling which part of a malformed URL is the password.
Result<ServerAddress> parse_server_address(std::string_view url, std::string_view token);

}  // namespace kiln::baker
