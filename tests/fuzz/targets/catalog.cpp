// The input is the sample's catalog.
#include "format/files.hpp"
#include "fuzz/play.hpp"
#include "fuzz/repair.hpp"
#include "fuzz/sample.hpp"
#include "fuzz/targets.hpp"

namespace kiln::fuzz {
namespace {

bool run_catalog(std::string_view input) {
  FileMap output = sample_output();
  output.find(format::kCatalogFile)->second = repaired_catalog(input);
  return play(Content::open(serve(output)));
}

std::vector<std::string> catalog_seeds() {
  return {sample_output().find(format::kCatalogFile)->second};
}

}  // namespace

const Target kCatalog = {"catalog", run_catalog, catalog_seeds};

}  // namespace kiln::fuzz
