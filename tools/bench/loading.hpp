// The ways in which the crowd is loaded, by Kiln and by code that does no more than the machine must.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include "comparison.hpp"
#include "kiln/content.hpp"
#include "memory.hpp"

namespace kiln::bench {

enum class Form { OneSection, Loose, Stored, Compressed };  // all but the first have a thousand entities to a section

struct Loading {
  Form form = Form::OneSection;
  Checksums checksums = Checksums::Trust;
  unsigned threads = 1;
  bool is_cold = false;    // its files are not in the page cache
  bool is_scalar = false;  // its frame is kAdvanceInPlace

  std::string name() const;

  // The folder or the pack, made if need be, and evicted if it is to be cold.
  std::string prepare(Bakery& bakery) const;
};

// ---- Kiln. Each starts at Content::open.

enum class Until { Loaded, FirstFrame, AllRead };

// Its `peak_bytes` are the growth of `memory`.
Side kiln_loading(const Loading& loading, Until until, double (*memory)() = resident_bytes);

// ---- Bare. These have the results of Kiln's side until FirstFrame, FirstFrame, Loaded and AllRead.

// Maps the one section, and writes positions plus velocities to new huge pages in one vectorised loop.
Side bare_first_frame();

// Both put each section on new huge pages. Frames are in memory, and each thread has its context already.
Side bare_reads();
Side bare_zstd(unsigned threads);

// Maps the one section, and sums its columns.
Side bare_map_and_sum(bool is_cold);

// The sum of the 32-bit words, as every side that reads all does it.
std::uint32_t sum_words(std::span<const std::byte> bytes);

}  // namespace kiln::bench
