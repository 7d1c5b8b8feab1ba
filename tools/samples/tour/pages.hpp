// One function for each page of docs/. It runs that page's examples, prints what they did, and gives the exit status.
#pragma once

#include <iostream>
#include <kiln/components.hpp>
#include <kiln/result.hpp>

#include "game.hpp"

// Here, since all of the program's files must agree on it.
template <>
inline constexpr bool kiln::kStoredAsSoa<kiln::Light> = true;

// Unlike the others, these need the page's project to be baked in the current folder.
int runtime_page();
int animation_page();
int streaming_page();

int bridge_page();
int components_page();
int systems_page();
int worksheet_page();

inline int fail(const kiln::Error& error) {
  std::cerr << error.message << '\n';
  return 1;
}

inline int exit_status(const kiln::Result<>& result) {
  return result ? 0 : fail(result.error());
}
