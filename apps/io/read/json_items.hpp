// Cuts GeoJSON into pieces that can be parsed apart, so that a file of any size streams.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "io/bytes/byte_source.hpp"

namespace taut::io {

struct json_item {
  std::string text;
  std::size_t line = 1;  ///< Where it starts.
  bool whole = false;    ///< It is at the top level.
  bool has_features = false;
  bool is_split = false;  ///< Those are items of their own.
};

/// The same JSON with null for NaN and Infinity, which Python writes, with quotes round integers
/// too long for 64 bits, and with U+FFFD for half a surrogate pair, which cutting a text may leave.
std::string made_strict(std::string_view json);

/// An item is an element of a top-level array or of a top-level collection's "features"; or such an
/// object without those elements, which comes after them. Only brackets and strings are checked.
class json_splitter {
 public:
  static constexpr int deepest = 64;
  static constexpr std::size_t longest_item = std::size_t{1} << 30;

  /// The source must outlive the splitter.
  explicit json_splitter(byte_source& source) : source_{&source} {}

  /// Appends the items that end in the next `bytes`. Returns false at the end. Throws file_error.
  bool split(std::size_t bytes, std::vector<json_item>& items);

  /// The collection whose features are being cut out, with the members that came before those.
  [[nodiscard]] std::string collection_so_far() const {
    return list_depth_ == 2 ? outer_.text + "]}" : "";
  }

 private:
  void scan(char c, std::vector<json_item>& items);
  void open(char bracket);
  void close(char bracket, std::vector<json_item>& items);
  void end_element(bool last, std::vector<json_item>& items);
  [[noreturn]] void fail(const message& problem) const;
  [[nodiscard]] json_item& current() { return list_depth_ != 0 ? element_ : outer_; }

  byte_source* source_;
  std::string_view ahead_;  ///< Some text after the character in hand.
  json_item outer_;
  json_item element_;
  std::size_t line_ = 1;
  int depth_ = 0;
  int list_depth_ = 0;  ///< That of the elements being cut out, if any are.
  bool list_has_comma_ = false;
  bool in_string_ = false;
  bool escaped_ = false;
  bool after_return_ = false;
};

}  // namespace taut::io
