#include "io/table/word_stream.hpp"

#include <cmath>
#include <limits>
#include <utility>

#include "io/bytes/file_error.hpp"
#include "io/table/records.hpp"

namespace taut::io {
namespace {

constexpr std::size_t longest_word = 4096;

}  // namespace

word_stream::word_stream(byte_source& source, std::string_view marks, const read_options& options,
                         point_sink& sink)
    : source_{&source}, options_{&options}, sink_{&sink} {
  for (const unsigned char c : std::string_view{" \t\n\v\f\r\x1a"}) {
    letters_[c] = letter::blank;
  }
  for (const unsigned char c : marks) {
    letters_[c] = letter::mark;
  }
  advance();
}

/// Afterwards the window has a whole word from `at_` on, or all that is left.
void word_stream::refill() {
  if (window_.size() - at_ <= longest_word) {
    source_->skip(std::exchange(at_, 0));
    window_ = source_->peek(16 * longest_word);
  }
}

void word_stream::skip_blanks(bool in_comment) {
  for (refill(); at_ < window_.size(); ++at_, refill()) {
    const char c = window_[at_];
    if (c == '\n' || (c == '\r' && !window_.substr(at_).starts_with("\r\n"))) {
      ++line_;
      in_comment = false;
    } else if (c == '#') {
      in_comment = true;
    } else if (!in_comment && letters_[static_cast<unsigned char>(c)] != letter::blank) {
      return;
    }
  }
}

void word_stream::advance() {
  skip_blanks(false);
  const std::size_t first = at_;
  while (at_ < window_.size() &&
         letters_[static_cast<unsigned char>(window_[at_])] == letter::plain) {
    ++at_;
  }
  at_ += at_ == first && at_ < window_.size() ? 1 : 0;
  word_ = window_.substr(first, at_ - first);
  if (word_.size() > longest_word) {
    fail(fmt::format("a word is longer than the limit of {} bytes", longest_word));
  }
}

void word_stream::advance_line() {
  skip_blanks(true);
  advance();
}

void word_stream::fail(const message& problem) const {
  throw file_error{source_->name(), "line {}: {}", line_, problem};
}

void word_stream::note_system(const std::string& system) {
  chunk_.note_system(system, fmt::format("{}: line {}", source_->name(), line_));
}

void word_stream::start(int dimension) {
  if (layout_.axes.empty()) {
    const std::vector<column_info> columns = axis_columns(dimension);
    layout_ = choose_layout(columns, coordinate_columns(columns, source_->name()), *options_,
                            source_->name());
    layout_.system = layout_.axes.front() == 0 ? chunk_.system : "";
    sink_->start(layout_);
    std::vector<part_start> parts = std::move(chunk_.parts);
    chunk_.reset(layout_.dimension());
    chunk_.parts = std::move(parts);
  }
}

void word_stream::take_coordinate() {
  const auto found = parse_word(word_);
  if (!found) {
    fail(word_.empty() ? "the file is truncated: it ends within a point"
                       : excerpt(word_) + " is not a number");
  }
  if (taken_ < point_.size()) {
    point_.at(taken_) = found->value;
    digits_.at(taken_) = long_integer_in(word_, found->value);
  }
  ++taken_;
  advance();
}

void word_stream::end_point(std::size_t dimension) {
  for (std::size_t axis = std::min(std::exchange(taken_, 0), dimension); axis < 3; ++axis) {
    point_.at(axis) = std::numeric_limits<double>::quiet_NaN();
  }
  for (const std::size_t axis : layout_.axes) {
    if (std::isfinite(point_.at(axis))) {
      continue;
    }
    if (!options_->skip_invalid) {
      fail(message::of("the {} of the point before is missing or not finite{}{}", "xyz"[axis],
                       axis == 2 ? flatten_advice("; ") : "", skip_advice()));
    }
    chunk_.gaps.push_back(chunk_.points.size());
    return;
  }
  for (const std::size_t axis : layout_.axes) {
    chunk_.add(point_.at(axis), digits_.at(axis));
  }
  if (!layout_.fields.empty()) {
    std::string& fields = chunk_.fields.emplace_back();
    for (const std::size_t axis : layout_.fields) {
      append_field(fields, fmt::format("{}", point_.at(axis)));
    }
  }
  if (chunk_.points.values_as<double>().size() * sizeof(double) >= options_->block_bytes) {
    flush();
  }
}

void word_stream::flush() {
  if (!layout_.axes.empty()) {
    sink_->deliver(chunk_);
    chunk_.reset(layout_.dimension());
  }
}

}  // namespace taut::io
