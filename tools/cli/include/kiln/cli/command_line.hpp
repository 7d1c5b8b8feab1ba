// The `kiln` command as a function.
#pragma once

namespace kiln::baker {
class CustomBakers;
}

namespace kiln::cli {

// Takes main()'s arguments and returns its exit status. From then on the process ignores SIGPIPE and SIGXFSZ.
int run_command_line(int argc, const char* const* argv, const baker::CustomBakers* custom = nullptr);

}  // namespace kiln::cli
