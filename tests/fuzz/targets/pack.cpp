// The input is a pack: see pack_draft.hpp.
#include "fuzz/pack_draft.hpp"
#include "fuzz/play.hpp"
#include "fuzz/targets.hpp"

namespace kiln::fuzz {
namespace {

bool run_pack(std::string_view input) {
  const PackInput pack = read_pack_input(input, {});
  return play_briefly(Content::open({serve({{"pack", pack.bytes}}), "pack"}, pack.checksums));
}

}  // namespace

const Target kPack = {"pack", run_pack, [] { return pack_seeds(first_release(), {}); }};

}  // namespace kiln::fuzz
