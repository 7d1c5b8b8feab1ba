#include "kiln/cli/command_line.hpp"

int main(int argc, char** argv) {
  return kiln::cli::run_command_line(argc, argv);
}
