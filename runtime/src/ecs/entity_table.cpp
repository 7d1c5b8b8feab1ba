#include "ecs/entity_table.hpp"

#include <algorithm>
#include <memory>

namespace kiln::detail {

EntityTable::~EntityTable() {
  for (const EntityPage& page : pages_) pool_.give_back(page.records, kPageSize);
  for (const Details& details : details_) pool_.give_back(details.knots, kPageSize);
}

Knots& EntityTable::knots_of(std::uint32_t index) {
  Knots*& knots = details_[index / kPageSize].knots;
  if (knots == nullptr) std::uninitialized_fill_n(knots = pool_.take<Knots>(kPageSize), kPageSize, Knots{});
  return knots[index % kPageSize];
}

void EntityTable::enter_pages(Entity first, std::size_t count, HandleRange* range) {
  const std::size_t number = first.index / kPageSize;
  if (number + count > pages_.size()) {
    pages_.resize(number + count);
    details_.resize(number + count);
    locator_.pages = pages_.data();
    locator_.page_count = pages_.size();
  }
  std::fill_n(pages_.data() + number, count, EntityPage{.generation = first.generation});
  std::fill_n(details_.data() + number, count, Details{.range = range, .reserved = true});
}

bool EntityTable::take_range(HandleRange& range, std::uint64_t indices) {
  const std::size_t count = whole_pages(indices) / kPageSize;
  range.first = ranges_.take(count);
  if (!range.first) return false;
  range.pages_left = static_cast<std::uint32_t>(count);
  range.indices = range.pages_left * kPageSize;
  return true;
}

bool EntityTable::reserve(HandleRange& range, std::uint64_t indices) {
  if (!take_range(range, indices)) return false;
  enter(range);
  return true;
}

void EntityTable::withdraw(const HandleRange& range) {
  for (std::uint32_t offset = 0; offset < range.indices; offset += kPageSize)
    clear_page((range.first.index + offset) / kPageSize);
}

std::size_t EntityTable::count_alive(const HandleRange& range) const {
  std::size_t count = 0;
  for (std::uint32_t offset = 0; offset < range.indices; offset += kPageSize)
    count += pages_[(range.first.index + offset) / kPageSize].live;
  return count;
}

void EntityTable::clear_page(std::size_t number) {
  pool_.give_back(pages_[number].records, kPageSize);
  pool_.give_back(details_[number].knots, kPageSize);
  pages_[number] = {};
  details_[number] = {};
}

void EntityTable::close(HandleRange& range) {
  for (std::uint32_t offset = 0; offset < range.indices; offset += kPageSize) {
    const std::size_t number = (range.first.index + offset) / kPageSize;
    details_[number].reserved = false;
    free_if_unused(number);
  }
}

void EntityTable::forget(HandleRange& range) {
  std::for_each_n(details_.data() + range.first.index / kPageSize, range.indices / kPageSize,
                  [](Details& details) { details.range = nullptr; });
  close(range);
}

HandleRange* EntityTable::take_spent() {
  if (spent_.empty()) return nullptr;
  HandleRange* range = spent_.back();
  spent_.pop_back();
  return range;
}

Entity EntityTable::deal_after(Entity last) {
  Entity next{last.index + 1, last.generation};
  if (!last || next.index % kPageSize == 0) {
    if (last) {
      details_[last.index / kPageSize].reserved = false;
      free_if_unused(last.index / kPageSize);
    }
    next = ranges_.take(1);
    if (next) enter_pages(next, 1, nullptr);
  }
  if (next) ++pages_[next.index / kPageSize].live;
  return next;
}

void EntityTable::add(std::uint32_t index, std::uint32_t count) {
  for (const std::uint32_t end = index + count; index < end;) {
    const std::uint32_t run = std::min(kPageSize - index % kPageSize, end - index);
    pages_[index / kPageSize].live = static_cast<std::uint16_t>(pages_[index / kPageSize].live + run);
    index += run;
  }
}

void EntityTable::free_if_unused(std::size_t number) {
  if (pages_[number].live != 0 || details_[number].reserved) return;
  if (HandleRange* range = details_[number].range; range != nullptr && --range->pages_left == 0)
    spent_.push_back(range);
  clear_page(number);
  ranges_.give_back(number, 1);
}

std::uint32_t EntityTable::number_chunk(Chunk& chunk) {
  if (free_numbers_.empty()) {
    chunks_.push_back(&chunk);
    for (ComponentType* type : indexed_) fit_index(*type);
    return static_cast<std::uint32_t>(chunks_.size() - 1);
  }
  const std::uint32_t number = free_numbers_.back();
  free_numbers_.pop_back();
  chunks_[number] = &chunk;
  return number;
}

void EntityTable::forget_chunk(const Chunk& chunk) {
  for (ComponentType* type : indexed_) type->indexed_columns[chunk.number()] = nullptr;
  chunks_[chunk.number()] = nullptr;
  free_numbers_.push_back(chunk.number());
}

void EntityTable::index_columns(ComponentType& type) {
  indexed_.push_back(&type);
  fit_index(type);
  type.is_indexed = true;
}

void EntityTable::fit_index(ComponentType& type) const {
  type.indexed_columns.resize(chunks_.size());
  type.index = {&type.layout(), type.indexed_columns.data()};
}

void EntityTable::add_baked(Chunk& chunk) {
  add(chunk.baked().first.index, chunk.rows());
  for (std::uint32_t row = 0; row < chunk.rows(); row += kPageSize) {
    EntityPage& page = pages_[chunk.entity(row).index / kPageSize];
    page.first = {chunk.number(), row};
    page.count = page.live;
  }
  if (chunk.live_count() == chunk.rows()) return;
  RowMask dropped(chunk.rows());
  dropped.drop(chunk.live_rows());
  dropped.each_row([&](std::uint32_t row) { remove(chunk.entity(row).index); });
}

void EntityTable::make_records(std::size_t number) {
  EntityPage& page = pages_[number];
  page.records = pool_.take<RowRecord>(kPageSize);
  std::uninitialized_fill_n(page.records, kPageSize, RowRecord{});
  for (std::uint32_t offset = 0; offset < page.count; ++offset)
    page.records[offset] = {page.first.chunk, page.first.row + offset};
}

void EntityTable::enter_rows(Chunk& chunk, std::uint32_t first_row, std::uint32_t count, Entity first,
                             std::uint32_t step) {
  const std::uint32_t number = chunk.number();
  for (std::uint32_t row = 0; row < count; ++row)
    chunk.set_entity(first_row + row, {first.index + row * step, first.generation});
  for (std::uint32_t row = first_row, index = first.index; row < first_row + count;) {
    const std::uint32_t run = std::min((kPageSize - 1 - index % kPageSize) / step + 1, first_row + count - row);
    EntityPage& page = pages_[index / kPageSize];
    const bool follows = page.count == 0 || (page.first.chunk == number && page.first.row + page.count == row);
    if (page.records == nullptr && step == 1 && index % kPageSize == page.count && follows) {
      page.first = {number, row - page.count};
      page.count = static_cast<std::uint16_t>(page.count + run);
    } else {
      RowRecord* records = &record_of(index);
      for (std::uint32_t done = 0; done < run; ++done) records[std::size_t{done} * step] = {number, row + done};
    }
    row += run;
    index += run * step;
  }
}

void EntityTable::remove(std::uint32_t index) {
  record_of(index) = {};
  if (--pages_[index / kPageSize].live == 0) free_if_unused(index / kPageSize);
}

void EntityTable::remove_all(const Chunk& chunk) {
  const RowMask live = chunk.live_rows();
  for (std::uint32_t row = 0; row < chunk.rows(); ++row) {
    if (!live.has(row)) continue;
    const std::uint32_t index = chunk.entity(row).index;
    EntityPage& page = pages_[index / kPageSize];
    if (page.records != nullptr) {
      if (page.records[index % kPageSize].chunk == chunk.number()) remove(index);
    } else {
      // All of the page's entities are in the rows from here on.
      row += page.count - 1;
      page = {.generation = page.generation};
      free_if_unused(index / kPageSize);
    }
  }
}

std::size_t EntityTable::recount() const {
  std::size_t total = 0;
  for (std::uint32_t number = 0; number < pages_.size(); ++number) {
    std::size_t found = 0;
    for (std::uint32_t offset = 0; offset < kPageSize; ++offset)
      found += find(entity_at(number * kPageSize + offset)).chunk != nullptr ? 1 : 0;
    if (found != pages_[number].live) return SIZE_MAX;
    total += found;
  }
  return total;
}

}  // namespace kiln::detail
