#include "farm/job.hpp"

#include <fmt/core.h>

#include <charconv>

namespace kiln::baker {

std::string Ticket::text() const {
  return fmt::format("{:016x}{:016x}{:016x}{:016x}", identity.high, identity.low, job.high, job.low);
}

std::optional<Ticket> Ticket::parse(std::string_view text) {
  constexpr std::size_t kDigits = 16;
  if (text.size() != 4 * kDigits) return std::nullopt;
  Ticket ticket;
  for (std::uint64_t* half : {&ticket.identity.high, &ticket.identity.low, &ticket.job.high, &ticket.job.low}) {
    if (std::from_chars(text.data(), text.data() + kDigits, *half, 16).ptr != text.data() + kDigits)
      return std::nullopt;
    text.remove_prefix(kDigits);
  }
  return ticket;
}

}  // namespace kiln::baker
