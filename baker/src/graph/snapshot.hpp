// A project's files as one bake sees them. Each question has one answer for the whole bake, and that answer has a
// fingerprint, which is what steps depend on.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "graph/abandoned.hpp"
#include "kiln/baker/bake.hpp"
#include "kiln/hash.hpp"
#include "source/inputs.hpp"

namespace kiln::baker {

enum class Look : std::uint8_t { Content, Existence, Listing, Matches };

constexpr Look last_of(Look /*any*/) {
  return Look::Matches;
}

// One question, and its answer.
struct Sight {
  Look look = Look::Content;
  std::string path;  // for Matches, the pattern
  ContentHash fingerprint;
  bool found = false;
  Stamp stamp = kNoStamp;
};

// Safe to use from several threads. Sights last as long as it does.
class Snapshot {
 public:
  // Without `fingerprints` it hashes nothing. A file that has the stamp of one of the `earlier` sights is taken to be
  // as it was then.
  Snapshot(Inputs& disk, Abandonment& abandonment, bool fingerprints, std::span<const Sight> earlier = {});
  ~Snapshot();

  const Sight& see(Look look, std::string_view path);

  // As see(), for a file that will be read unless spare() is called: if it has to be hashed, it is read only once.
  const Sight& see_before_reading(std::string_view path);
  void spare(const Sight& sight);

  // These take a sight of the right kind. Reading abandons the run if the file is no longer as it was seen.
  Result<Bytes> read(const Sight& content);
  const std::vector<FolderEntry>& entries(const Sight& listing) const;
  const std::vector<std::string>& files(const Sight& matches) const;

  // See Inputs.
  bool pads(std::string_view path) const;

  // All so far, in no order.
  std::vector<const Sight*> sights() const;

  // An error for each folder that was given as empty because it could not be listed.
  std::vector<Diagnostic> unlisted_folders() const;

 private:
  struct Entry;
  struct State;
  class Walk;

  Entry& answer(Look look, std::string_view path, bool will_be_read);
  void look_at_content(Entry& entry, bool will_be_read);
  void look_at_listing(Entry& entry);

  std::unique_ptr<State> state_;
};

}  // namespace kiln::baker
