// The bake's end of its talk with dask_driver.py, which describes the lines.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "farm/job_plan.hpp"
#include "farm/python_process.hpp"

namespace kiln::baker {

struct FinishedJob {
  std::size_t index = 0;
  double seconds = 0;
  std::string thread;  // tells a worker's threads apart
  std::string worker;
};

// Destroying it ends the driver, upon which the scheduler drops the jobs that have not begun.
class DaskDriver {
 public:
  explicit DaskDriver(const BakeOptions& options) : options_(options) {}

  // Whether there is a cluster with a worker.
  bool connect();

  void submit(const std::vector<PlannedJob>& jobs, const std::vector<ContentHash>& names, const ContentHash& identity);

  // Nothing once no more will finish.
  std::optional<FinishedJob> next();

  // What went wrong, as a warning. Empty if nothing did.
  const std::string& trouble() const { return trouble_; }

 private:
  bool start_python();

  // What follows `word` in the next line that starts with it. Nothing if the driver has no more to say.
  std::optional<std::string> await(std::string_view word);

  const BakeOptions& options_;
  std::optional<PythonProcess> python_;
  std::string trouble_;
};

}  // namespace kiln::baker
